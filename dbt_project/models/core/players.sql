{{ config(post_hook="{{ remember_ids('player_id') }}") }}

with people as (
    select
        identities.player_id,
        min(spellings.tour) as tour,
        {% for column in ['name', 'source', 'short_key', 'birth_date', 'hand', 'country'] %}
            arg_min(
                spellings.{{ column }},
                (spellings.is_abbreviated, spellings.source_rank, -spellings.match_count, spellings.source_player_id)
            ) as {{ column }}{% if not loop.last %},{% endif %}
        {% endfor %}
    from {{ ref('player_identities') }} as identities
    inner join {{ ref('source_players') }} as spellings on identities.source_player_id = spellings.source_player_id
    group by identities.player_id
),

debuts as (
    select player_id, min(start_date) as start_date
    from (select unnest([winner_id, loser_id]) as player_id, start_date from {{ ref('kept_matches') }})
    group by player_id
)

select
    player_id,
    -- In order of debut, so that a newcomer changes nobody else's number.
    cast(row_number() over (order by debuts.start_date, player_id) - 1 as integer) as player_number,
    tour,
    -- Valuebetennis tells namesakes apart with tags, as in "Pavel Petrov (RUS)" and "Omar Morsy 2".
    regexp_replace(name, if(source = 'valuebetennis', ' (\(.*\)|\d\d?)$', '(?i)^DUPE '), '') as player_name,
    short_key,
    birth_date,
    hand,
    country
from people
inner join debuts using (player_id)
order by player_id
