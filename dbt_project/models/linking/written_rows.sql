{% set layouts = [
    ref('stg_sackmann_matches'),
    ref('stg_tml_matches'),
    ref('stg_valuebetennis_matches'),
    ref('stg_tennis_data_matches'),
    ref('stg_plain_matches'),
] %}

with staged as (
    {% for layout in layouts %}
        select * from {{ layout }}
        {{ 'union all by name' if not loop.last }}
    {% endfor %}
),

dated as (
    select
        staged.* replace (
            coalesce(plain_tours.tour, staged.tour) as tour,
            {% for column in ['tournament', 'venue', 'score', 'winner_name', 'loser_name'] %}
                {{ parse_text('staged.' ~ column) }} as {{ column }},
            {% endfor %}
            {% for column in ['level_text', 'round_text'] %}
                rtrim({{ parse_text('staged.' ~ column) }}, '.') as {{ column }}{{ ',' if not loop.last }}
            {% endfor %}
        ),
        {{ parse_date('staged.date_text', 'files.date_order') }} + coalesce(staged.date_shift, 0) as source_date,
        -- A day may be in another time zone. An event's date is a week after its qualifying, or that of its final.
        cast(files.loaded_at as date)
        + case staged.date_meaning when 'event' then 8 when 'event_or_final' then 14 else 1 end as latest_possible_date
    from staged
    inner join {{ source('raw', 'files') }} as files on staged.file_id = files.file_id
    left join {{ ref('plain_tours') }} as plain_tours
        on staged.file_id = plain_tours.file_id and staged.line = plain_tours.line
),

keyed as (
    select
        * exclude (winner_source_id, loser_source_id, date_shift),
        winner_source_id is not null and loser_source_id is not null as has_player_ids,
    {% for side in ['winner', 'loser'] %}
            {{ source_player_id(
                'tour', 'source',
                'coalesce(' ~ side ~ '_source_id, replace(' ~ fold(side ~ '_name') ~ ", ' ', '-'))"
            ) }} as {{ side }}_key{{ ',' if not loop.last }}
    {% endfor %}
    from dated
),

births as (
    select source_player_id, min(birth_date) as birth_date
    from {{ ref('stg_biographies') }}
    group by source_player_id
),

-- A match from before a player's eighth birthday is a namesake's, filed under the same id.
separated as (
    select
        keyed.* replace (
            {% for side in ['winner', 'loser'] %}
                keyed.{{ side }}_key || if(
                    coalesce(keyed.{{ side }}_age, (keyed.source_date - {{ side }}s.birth_date) / 365.25) < 8,
                    '-namesake', ''
                ) as {{ side }}_key{{ ',' if not loop.last }}
            {% endfor %}
        )
    from keyed
    left join births as winners on keyed.winner_key = winners.source_player_id
    left join births as losers on keyed.loser_key = losers.source_player_id
)

select
    {{ row_id('file_id', 'line') }} as row_id,
    * exclude (layout_fault, latest_possible_date),
    case
        when layout_fault is not null then layout_fault
        when tour is null then 'the tour is neither atp nor wta'
        when winner_key is null or loser_key is null or ends_with(winner_key, '-') or ends_with(loser_key, '-')
            then 'a player is missing'
        when contains(winner_name, '/') or contains(loser_name, '/') or contains(winner_name || loser_name, ' & ')
            then 'a doubles pair'
        {% set placeholders = (
            'u unknown', 'unknown', 'unknown unknown', 'unknown player', 'x x', 'bye', 'tbd', 'n/a'
        ) %}
        when lower(winner_name) in {{ placeholders }} or lower(loser_name) in {{ placeholders }}
            then 'a placeholder stands for a player'
        when source_event_id is null then 'the event is missing'
        when source_date > latest_possible_date then 'a result dated in the future (' || date_text || ')'
        when source_date < date '1870-01-01' then 'an impossible date (' || date_text || ')'
    end as fault
from separated
