{{ config(materialized='table') }}

with claims as (
    select
        match_rows.match_id,
        match_rows.is_reversed,
        results.source,
        results.file_id,
        results.line,
        results.winner_name,
        results.score,
        scores.sets_text,
        coalesce(results.stated_status, scores.marker, if(scores.is_finished, 'completed', null)) as status,
        source_matches.real_date,
        rounds.surface,
        if(rounds.is_round_known, rounds.round, null) as round,
        nullif(if(match_rows.is_reversed, results.loser_rank, results.winner_rank), 0) as winner_rank,
        nullif(if(match_rows.is_reversed, results.winner_rank, results.loser_rank), 0) as loser_rank
    from {{ ref('match_rows') }} as match_rows
    inner join {{ ref('source_rows') }} as results on match_rows.row_id = results.row_id
    inner join {{ ref('source_matches') }} as source_matches on match_rows.row_id = source_matches.row_id
    left join {{ ref('source_rounds') }} as rounds {{ on_round('results') }}
    left join {{ ref('scores') }} as scores on results.score = scores.score
    where
        not match_rows.is_duplicate
        and match_rows.match_id in (
            select linked.match_id from {{ ref('match_rows') }} as linked
            where linked.role = 'linked'
        )
),

kept as (
    select
        merged.*,
        winners.player_name as winner_name
    from {{ ref('kept_matches') }} as merged
    inner join {{ ref('players') }} as winners on merged.winner_id = winners.player_id
),

-- For each field: when it conflicts, the source's value and the value kept. A blank conflicts with nothing,
-- nor does a score that has only stopped short.
{% set fields = {
    'winner': ('claims.is_reversed', 'claims.winner_name', 'kept.winner_name'),
    'score': (
        "replace(claims.sets_text, ' 0-0', '') <> replace(kept.sets_text, ' 0-0', '') and not (
            claims.source = 'valuebetennis' and " ~ score_agreement('claims.sets_text', 'kept.sets_text') ~ " > 0
        )",
        'claims.score',
        'kept.score',
    ),
    'status': ("nullif(claims.status, 'unknown') <> kept.status", 'claims.status', 'kept.status'),
    'day': ('claims.real_date <> kept.real_date', 'claims.real_date', 'kept.real_date'),
    'surface': ('claims.surface <> kept.surface', 'claims.surface', 'kept.surface'),
    'round': ('claims.round <> kept.round', 'claims.round', 'kept.round'),
    'rank': (
        'claims.winner_rank <> kept.winner_rank or claims.loser_rank <> kept.loser_rank',
        "concat(claims.winner_rank, ' v ', claims.loser_rank)",
        "concat(kept.winner_rank, ' v ', kept.loser_rank)",
    ),
} %}
conflicts as (
    select
        claims.match_id,
        claims.source,
        claims.file_id,
        claims.line,
        unnest([
            {% for field, (differs, claimed, chosen) in fields.items() %}
                case
                    when {{ differs }}
                        then ['{{ field }}', cast({{ claimed }} as varchar), cast({{ chosen }} as varchar)]
                end{{ ',' if not loop.last }}
            {% endfor %}
        ]) as finding
    from claims
    inner join kept on claims.match_id = kept.match_id
)

select
    conflicts.match_id,
    conflicts.finding[1] as field,
    conflicts.source,
    files.label as file,
    conflicts.line,
    conflicts.finding[2] as source_value,
    conflicts.finding[3] as kept_value
from conflicts
inner join {{ source('raw', 'files') }} as files on conflicts.file_id = files.file_id
where conflicts.finding is not null
