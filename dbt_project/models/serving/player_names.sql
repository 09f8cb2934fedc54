{{ config(materialized='table') }}

with spellings as (
    select identities.player_id, spellings.*
    from {{ ref('source_players') }} as spellings
    inner join {{ ref('player_identities') }} as identities on spellings.source_player_id = identities.source_player_id
),

careers as (
    select
        player_id,
        min(first_date) as first_date,
        max(last_date) as last_date,
        sum(match_count) as match_count,
        bool_and(is_abbreviated) as has_only_initials
    from spellings
    group by player_id
)

select
    players.player_id,
    players.player_name,
    players.tour,
    careers.first_date,
    careers.last_date,
    cast(careers.match_count as integer) as match_count,
    careers.has_only_initials,
    spellings.source_player_id,
    spellings.is_abbreviated,
    spellings.given,
    spellings.surname_words,
    spellings.name_words,
    spellings.full_key,
    spellings.short_key
from spellings
inner join careers on spellings.player_id = careers.player_id
inner join {{ ref('players') }} as players on spellings.player_id = players.player_id
