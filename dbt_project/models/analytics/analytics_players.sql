select
    player_id,
    tour,
    player_name,
    birth_date,
    hand,
    country
from {{ ref('players') }}
