-- The best prices come from different books, so they are no one's opinion of the match.
select
    match_id,
    median(p_player1_power) filter (quote = 'opening') as at_opening,
    median(p_player1_power) filter (quote = 'closing') as at_closing,
    coalesce(max(p_player1_power) filter (quote = 'closing' and bookmaker = 'pinnacle'), at_closing) as closing_player1
from {{ ref('analytics_odds') }}
where bookmaker <> 'best'
group by match_id
