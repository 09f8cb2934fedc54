{{ config(materialized='table') }}

select
    set_aside.match_id,
    merged.tour,
    cast({{ season_of('merged.start_date') }} as smallint) as season,
    coalesce(merged.real_date, merged.start_date) as match_date,
    events.tournament,
    merged.round,
    winners.name as winner_name,
    losers.name as loser_name,
    merged.score,
    set_aside.reason,
    set_aside.kept_match_id
from {{ ref('doubtful_matches') }} as set_aside
inner join {{ ref('merged_matches') }} as merged on set_aside.match_id = merged.match_id
inner join {{ ref('named_events') }} as events on merged.event_id = events.event_id
inner join {{ ref('source_players') }} as winners on merged.winner_id = winners.source_player_id
inner join {{ ref('source_players') }} as losers on merged.loser_id = losers.source_player_id
