-- Labels are read once for each round of an event, not once for each row.
with labelled as (
    select
        source,
        tour,
        source_event_id,
        coalesce(round_text, '') as round_text,
        count(distinct [least(winner_key, loser_key), greatest(winner_key, loser_key)])
        filter (not regexp_full_match(round_text, '[A-Z]+\d*') or round_text like 'R_') as match_count,
        avg(best_of) filter (best_of in (3, 5)) as mean_best_of,
        min(source_date) as first_date,
        max(source_date) as last_date,
        cast(quantile_disc(source_date, 0.5) as date) as middle_date,
        count(*) as row_count,
        min(date_meaning) as date_meaning,
        min(event_code) as event_code,
        min(tournament) as tournament,
        min(venue) as venue,
        min(level_text) as level_text,
        min(surface_text) as surface_text,
        bool_or(is_indoor) as is_indoor
    from {{ ref('source_rows') }}
    where fault is null
    group by all
)

select
    * replace ({{ plain_label('level_text') }} as level_text),
    {{ parse_round('round_text') }} as named_round,
    {{ parse_round_number(plain_label('round_text')) }} as round_number,
    coalesce({{ is_qualifying('named_round') }}, false) as is_qualifying
from labelled
