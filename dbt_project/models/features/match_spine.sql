{{ config(materialized='refreshable_table', meta={'refreshed_by': 'played_order'}) }}

select
    matches.match_id,
    matches.tour,
    matches.match_date,
    matches.played_order,
    case
        when not matches.is_date_estimated then matches.played_order
        when events.is_date_borrowed then {{ clock('make_date(matches.season - 1, 12, 1)', 0) }}
        -- Where the true day is known, the estimate is never over three days late, but in team events.
        else {{ clock("least(matches.match_date, if(events.level = 'team', events.start_date, null)) - 3", 0) }}
    end as earliest_order,
    matches.event_id,
    events.venue_key,
    events.start_date as event_start_date,
    events.series,
    events.is_indoor,
    events.host_country,
    matches.is_qualifying,
    matches.surface,
    matches.round,
    matches.best_of,
    {% for side in ['player1', 'player2'] %}
        matches.{{ side }}_id,
        matches.{{ side }}_entry,
        prices.{{ side }}_odds,
        prices.{{ side }}_best_odds,
        prices.{{ side }}_pinnacle_odds{% if not loop.last %},{% endif %}
    {% endfor %}
from {{ ref('matches') }} as matches
inner join {{ ref('events') }} as events on matches.event_id = events.event_id
left join {{ ref('market_prices') }} as prices on matches.match_id = prices.match_id
