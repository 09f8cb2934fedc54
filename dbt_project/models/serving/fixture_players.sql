-- The resolver has put each player's id in the cell, or "new: " before a name that nobody has.
with sides as materialized (
    select line, stated_tour, unnest([1, 2]) as side, unnest([player1, player2]) as text
    from {{ ref('fixture_cells') }}
),

declared as (
    select distinct text, substr(text, 6) as name from sides
    where starts_with(text, 'new: ')
)

select
    sides.line,
    sides.side,
    coalesce(known.player_id, sides.stated_tour || '-new-' || replace(newcomers.full_key, ' ', '-')) as player_id,
    coalesce(known.player_name, newcomers.name) as player_name,
    newcomers.full_key as name_key
from sides
left join {{ ref('players') }} as known on sides.text = known.player_id
left join ({{ with_name_parts('declared') }}) as newcomers on sides.text = newcomers.text
