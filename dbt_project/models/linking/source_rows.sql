{{ config(materialized='view') }}

select
    written.* replace (
        {% for side in ['winner', 'loser'] %}
            coalesce(players.{{ side }}_key, written.{{ side }}_key) as {{ side }}_key,
            -- These were looked up under the wrong id.
            {% for column in ['hand', 'country', 'age', 'rank', 'points'] %}
                if(players.{{ side }}_key is null, written.{{ side }}_{{ column }}, null) as {{ side }}_{{ column }},
            {% endfor %}
        {% endfor %}
        written.has_ranks and players.row_id is null as has_ranks,
        coalesce(draws.source_event_id, written.source_event_id) as source_event_id,
        coalesce(draws.event_code, written.event_code) as event_code,
        coalesce(draws.round, written.meant_round, written.round_text) as round_text,
        coalesce(written.fault, if(
            coalesce(players.winner_key, written.winner_key) = coalesce(players.loser_key, written.loser_key),
            'the same player is on both sides', null
        )) as fault
    ),
    players.winner_key is not null as is_winner_moved,
    players.loser_key is not null as is_loser_moved,
    -- A match's id is made from its row as written, so that a repair does not change it.
    written.source_event_id as written_event_id,
    concat_ws(
        '|',
        lower(coalesce(written.round_text, '')),
        least(written.winner_key, written.loser_key),
        greatest(written.winner_key, written.loser_key)
    ) as written_pairing
from {{ ref('written_rows') }} as written
left join {{ ref('misfiled_players') }} as players on written.row_id = players.row_id
left join {{ ref('misfiled_draws') }} as draws on written.row_id = draws.row_id
