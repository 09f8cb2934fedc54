{{ config(materialized='table') }}

with source_rows as not materialized (
    select * from {{ ref('source_rows') }}
),

whole_rows as (
    select row_id, if(is_set_aside, 'set aside: ', '') || reason as reason from {{ ref('unusable_rows') }}
    union all
    select {{ row_id('file_id', 'line') }}, 'a ranking needs a player, a date and a rank'
    from {{ ref('stg_rankings') }}
    where source_player_id is null or ranking_date is null or coalesce(rank, 0) <= 0
    union all
    select {{ row_id('file_id', 'line') }}, 'the player has no id'
    from {{ ref('stg_biographies') }}
    where source_player_id is null
    union all
    select
        {{ row_id('corrections.file_id', 'corrections.line') }},
        'the override names an unknown id, or players of two tours (see analytics.player_sources)'
    from {{ source('raw', 'identity_overrides') }} as corrections
    left join {{ ref('source_players') }} as named on lower(corrections.player_id) = lower(named.source_player_id)
    left join {{ ref('source_players') }} as same_as on lower(corrections.same_as) = lower(same_as.source_player_id)
    where not coalesce(named.tour = if(corrections.same_as is null, named.tour, same_as.tour), false)
),

cells as (
    select row_id, bookmaker || ' odds: ' || fault as reason
    from {{ ref('price_checks') }}
    where fault is not null
    union all
    select
        row_id,
        'the serve counts ' || if(is_possible, 'fit the score only if exchanged', 'are incomplete or impossible')
    from {{ ref('serve_checks') }}
    where not is_possible or is_exchanged
    union all
    select row_id, 'a player''s id is another''s, so the name was followed' from {{ ref('misfiled_players') }}
    union all
    select row_id, 'the event id is another event''s, so the name was followed' from {{ ref('misfiled_draws') }}
    where source_event_id is not null
    union all
    select source_rows.row_id, 'the date does not fit its event (' || coalesce(source_rows.date_text, 'blank') || ')'
    from source_rows
    inner join {{ ref('source_matches') }} as matches on source_rows.row_id = matches.row_id
    where matches.is_date_dropped
    union all
    select row_id, score_fault from source_rows
    where fault is null and score_fault is not null
    union all
    select row_id, 'an unknown comment (' || status_text || ')'
    from source_rows
    where fault is null and status_text is not null and stated_status is null
    {% for label, text, is_unknown in [
        ('surface', 'surface_text', 'rounds.surface is null'), ('round', 'round_text', 'not rounds.is_round_known')
    ] %}
        union all
        select source_rows.row_id, 'an unknown {{ label }} (' || source_rows.{{ text }} || ')'
        from source_rows
        inner join {{ ref('source_rounds') }} as rounds {{ on_round('source_rows') }}
        where source_rows.fault is null and source_rows.{{ text }} is not null and {{ is_unknown }}
    {% endfor %}
),

rejections as (
    select row_id, 'row' as extent, reason from whole_rows
    union all
    select row_id, 'cell' as extent, reason from cells
)

select
    files.label as file,
    cast(rejections.row_id % 100000000 as integer) as line,
    rejections.reason,
    rejections.extent,
    files.source,
    files.layout
from rejections
inner join {{ source('raw', 'files') }} as files on rejections.row_id // 100000000 = files.file_id
{% for name in outside_tables() %}
    union all
    select distinct
        _label,
        _line,
        unnest(if(_fault is null, _cell_faults, [_fault])),
        if(_fault is null, 'cell', 'row'),
        '{{ name }}',
        'outside_rows'
    from {{ ref('outside_' ~ name ~ '_lines') }}
{% endfor %}
