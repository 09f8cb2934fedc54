-- A simulated tour has its own calendar, which ends with its results. No if(): DuckDB 1.1 reads this view.
with clock as (
    select
        case
            when bool_or(is_simulated) then (select max(matches.match_date) from {{ ref('matches') }} as matches)
            else current_date
        end as today
    from {{ source('raw', 'files') }}
)

select
    fixtures.match_id,
    fixtures.tour,
    cast({{ season_of('fixtures.match_date') }} as smallint) as season,
    fixtures.match_date,
    false as is_date_estimated,
    null as event_id,
    fixtures.tournament,
    fixtures.level,
    {{ is_qualifying('fixtures.round') }} as is_qualifying,
    fixtures.surface,
    fixtures.round,
    fixtures.best_of,
    fixtures.player1_id,
    fixtures.player1_name,
    null as player1_rank,
    fixtures.player2_id,
    fixtures.player2_name,
    null as player2_rank,
    case when fixtures.match_date + 7 < clock.today then 'lapsed' else 'scheduled' end as status,
    null as player1_won,
    null as score,
    null as minutes
from {{ source('store', 'fixtures') }} as fixtures
cross join clock
anti join {{ ref('fixture_results') }} as results
    on fixtures.run_id = results.run_id and fixtures.match_id = results.fixture_id
qualify row_number() over (partition by fixtures.match_id order by fixtures.run_id desc) = 1
