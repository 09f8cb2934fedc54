select
    match_id,
    tour,
    season,
    match_date,
    is_date_estimated,
    event_id,
    tournament,
    level,
    is_qualifying,
    surface,
    round,
    best_of,
    player1_id,
    player1_name,
    player1_rank,
    player2_id,
    player2_name,
    player2_rank,
    status,
    player1_won,
    score,
    minutes
from {{ ref('matches') }}
union all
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
    'scheduled' as status,
    null as player1_won,
    null as score,
    null as minutes
from {{ source('store', 'fixtures') }} as fixtures
anti join {{ ref('fixture_results') }} as results
    on fixtures.run_id = results.run_id and fixtures.match_id = results.fixture_id
qualify row_number() over (partition by fixtures.match_id order by fixtures.run_id desc) = 1
