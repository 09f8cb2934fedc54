with observed as (
    -- A match's row carries the list that was in force when its event began.
    {% for side in ['player1', 'player2'] %}
        select
            {{ side }}_id as player_id,
            match_date as ranking_date,
            {{ side }}_rank as rank,
            {{ side }}_points as points,
            played_order % 100 as precedence
        from {{ ref('matches') }}
        where has_ranks
        union all
    {% endfor %}
    select
        identities.player_id,
        lists.ranking_date,
        lists.rank,
        lists.points,
        100
    from {{ ref('stg_rankings') }} as lists
    inner join {{ ref('player_identities') }} as identities on lists.source_player_id = identities.source_player_id
    where lists.ranking_date is not null and lists.rank > 0
),

-- The day's first match speaks for the day. Packed into one number, the choice is a plain minimum.
chosen as (
    select
        player_id,
        ranking_date,
        min(
            (cast(precedence as bigint) << 48)
            + (cast(least(rank, 999999) as bigint) << 24)
            + least(points, 999999)
        ) as packed
    from observed
    group by player_id, ranking_date
)

select
    player_id,
    ranking_date,
    {{ clock('ranking_date', 0) }} as known_order,
    cast(nullif((packed >> 24) & 16777215, 999999) as integer) as rank,
    cast(nullif(packed & 16777215, 999999) as integer) as points
from chosen
