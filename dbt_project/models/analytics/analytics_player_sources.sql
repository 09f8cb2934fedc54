{{ config(materialized='table') }}

select
    identities.player_id,
    identities.source,
    identities.source_player_id,
    spellings.name as source_name,
    spellings.match_count,
    spellings.first_date,
    spellings.last_date,
    identities.joined_by
from {{ ref('player_identities') }} as identities
inner join {{ ref('source_players') }} as spellings on identities.source_player_id = spellings.source_player_id
