with events as (
    select
        source,
        tour,
        source_event_id,
        -- The main draw speaks for the event: its qualifying is often typed by another hand.
        {% for column in ['tournament', 'venue', 'level_text', 'event_code', 'date_meaning'] %}
            arg_max({{ column }}, (not is_qualifying, row_count, {{ column }})) as {{ column }},
        {% endfor %}
        bool_or({{ parse_is_500('level_text') }}) as is_500,
        bool_or(is_indoor) as is_indoor,
        cast(quantile_disc(middle_date, 0.5) as date) as middle_date,
        sum(row_count) as row_count
    from {{ ref('written_rounds') }}
    group by source, tour, source_event_id
),

-- Where the name and the category disagree, the name is right.
graded as materialized (
    select
        *,
        {{ parse_level('level_text') }} as written_level,
        case
            when regexp_matches(tournament, '(?i)(laver|united|atp|hopman|world team) cup') then 'team'
            when regexp_matches(tournament, '(?i) 125k?$') then 'challenger'
            when tour = 'other' then written_level
            when regexp_matches(tournament, '(?i)^(itf )?[MW]\d{2,3}\b|\b(juniors?|boys|girls)\b') then 'itf'
            when
                upper(level_text) = 'C' and regexp_matches(source_event_id || tournament, '(?i)\bITF|WITF|-W-C\d')
                then 'itf'
            when written_level in ('masters', 'tour') and regexp_matches(tournament, '(?i) finals( - .*)?$')
                then 'finals'
            when written_level = 'finals' and regexp_matches(tournament, '\bWCT\b') then 'tour'
            else written_level
        end as stated_level
    from events
),

recognised as materialized (
    select
        *,
        {{ famous_name('tour', 'tournament', 'event_code', 'stated_level') }} as famous_name,
        {{ venue_key("coalesce(famous_name, venue, '')") }} as venue_key
    from graded
)

select
    * exclude (written_level, stated_level, date_meaning),
    {{ short_hash("concat_ws('|', source, tour, source_event_id)") }} as own_event_id,
    coalesce({{ famous_level('famous_name') }}, stated_level, 'tour') as level,
    -- In a season whose other Challengers are dated by their Monday, a Sunday is the start.
    date_meaning = 'event_or_final' and isodow(middle_date) >= 6
    and avg(cast(isodow(middle_date) >= 6 as integer)) over season > 0.5 as is_dated_by_final,
    date_meaning = 'event_or_final'
    and count(*) over (partition by tour, date_meaning, venue_key, middle_date) > 1 as shares_its_date
from recognised
window season as (partition by tour, date_meaning, {{ season_of('middle_date') }})
