{{ config(materialized='table') }}

with fixtures as (
    select * exclude (features) from {{ source('store', 'fixtures') }}
),

names as (
    select * from {{ ref('player_names') }}
),

newcomers as (
    {% for side in ['player1', 'player2'] %}
        select tour, {{ side }}_id as stored_id, {{ side }}_name as name from fixtures
        where {{ side }}_name_key is not null
        {{ 'union' if not loop.last }}
    {% endfor %}
),

-- A stored id may since have been merged into another, and a newcomer is known only by name.
identities as (
    select source_player_id as stored_id, player_id from names
    union
    select newcomer.stored_id, names.player_id
    from ({{ with_name_parts('newcomers') }}) as newcomer
    inner join names on newcomer.tour = names.tour
    where list_has_any(newcomer.name_words, names.name_words) and {{ names_agree('newcomer', 'names') }}
),

pairs as (
    select fixtures.*, first_players.player_id as first_id, second_players.player_id as second_id
    from fixtures
    inner join identities as first_players on fixtures.player1_id = first_players.stored_id
    inner join identities as second_players on fixtures.player2_id = second_players.stored_id
)

select
    pairs.run_id,
    pairs.match_id as fixture_id,
    matches.match_id,
    pairs.first_id <> matches.player1_id as is_exchanged,
    -- Where the match's day is only an estimate, the fixture's is believed for up to two days more.
    cast(runs.started_at as date)
    > if(matches.is_date_estimated, least(pairs.match_date, matches.match_date + 2), matches.match_date)
    or coalesce(runs.started_at >= least(arrivals.arrived_at, pairs.starts_at), false) as is_late
from pairs
inner join {{ ref('matches') }} as matches
    on
        least(pairs.first_id, pairs.second_id) = least(matches.player1_id, matches.player2_id)
        and greatest(pairs.first_id, pairs.second_id) = greatest(matches.player1_id, matches.player2_id)
inner join {{ ref('events') }} as events on matches.event_id = events.event_id
left join {{ source('store', 'runs') }} as runs on pairs.run_id = runs.run_id
left join (
    select match_id, min(arrived_at) as arrived_at from {{ ref('result_arrivals') }} group by match_id
) as arrivals on matches.match_id = arrivals.match_id
where
    abs(matches.match_date - pairs.match_date) <= 7
    and matches.played_order > pairs.after_order
    -- A meeting of some days before, elsewhere and in another round, is another match.
    and (
        matches.match_date >= pairs.match_date - 1 or matches.round = pairs.round or events.venue_key = pairs.venue_key
    )
qualify row_number() over (
    partition by pairs.run_id, pairs.match_id
    order by
        events.venue_key = pairs.venue_key desc,
        matches.round = pairs.round desc,
        abs(matches.match_date - pairs.match_date) asc,
        matches.match_id asc
) = 1
