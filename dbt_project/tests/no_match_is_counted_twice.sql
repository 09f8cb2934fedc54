-- Linking by name can miss a match, so a few only warn. Many mean that a whole event or file counts twice.
{{ config(warn_if='> 0', error_if='> 10') }}

-- A pair meets once in a knockout round of an event. Where each row has a day of its own, as in a club's
-- file, the same event and round on another day is another match.
select
    event_id,
    round,
    least(winner_id, loser_id) as first_id,
    greatest(winner_id, loser_id) as second_id,
    if(is_date_trusted, real_date, null) as own_date,
    count(*) as match_count
from {{ ref('merged_matches') }}
where round <> 'RR' and winner_id <> loser_id
group by all
having count(*) > 1
