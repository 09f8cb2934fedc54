{{ config(materialized='view') }}

with player_hashes as materialized (
    select players.player_id, hash(players) as row_hash from {{ ref('players') }} as players
),

moments as materialized (
    select match_id, least(played_order, known_order) as moment from {{ ref('matches') }}
),

-- A player or an event counts on the day of each row that names it, and the filter's constants before any day.
facts as (
    select
        least(played_order, known_order) as moment,
        hash(matches, player1.row_hash, player2.row_hash, events) as row_hash
    from {{ ref('matches') }} as matches
    inner join player_hashes as player1 on matches.player1_id = player1.player_id
    inner join player_hashes as player2 on matches.player2_id = player2.player_id
    inner join {{ ref('events') }} as events on matches.event_id = events.event_id
    union all
    select rankings.known_order, hash(rankings, row_hash)
    from {{ ref('rankings') }} as rankings
    left join player_hashes using (player_id)
    {% for name in ['odds', 'market_prices', 'serve_statistics'] %}
        union all
        select moments.moment, hash(details)
        from {{ ref(name) }} as details inner join moments on details.match_id = moments.match_id
    {% endfor %}
    {% for name in outside_tables() %}
        union all
        select known_order, hash(outside_row) from {{ ref(name) }} as outside_row
    {% endfor %}
    union all
    select 0, hash(tour, is_informed, name, value) from {{ source('store', 'filter_constants') }}
)

select
    {{ date_of('moment') }} as day,
    {{ clock('day', 0) }} as day_start,
    sum(cast(row_hash as hugeint)) as day_hash
from facts
group by all
