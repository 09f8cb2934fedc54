with recursive players as materialized (
    select * from {{ ref('source_players') }}
),

overrides as (
    select
        named.source_player_id,
        coalesce(same_as.source_player_id, named.source_player_id) as same_as_id
    from {{ source('raw', 'identity_overrides') }} as corrections
    inner join players as named on lower(corrections.player_id) = lower(named.source_player_id)
    left join players as same_as on lower(corrections.same_as) = lower(same_as.source_player_id)
    where corrections.same_as is null or named.tour = same_as.tour
),

kept_apart as (
    select source_player_id from overrides
    where source_player_id = same_as_id
),

second_ids as (
    select source_player_id, first_player_id as parent_id, 1 as strength
    from {{ ref('second_player_ids') }}
    where first_player_id not in (select kept_apart.source_player_id from kept_apart)
),

votes as (
    select source_player_id, anchor_player_id as parent_id, link_count as vote_count
    from {{ ref('linked_players') }}
    union all
    select source_player_id, guessed_player_id, 1
    from {{ ref('name_guesses') }}
),

-- A spelling that is left unexplained in any event stays a player of its own.
favourites as (
    select
        source_player_id,
        arg_max(parent_id, (vote_count, parent_id)) as parent_id,
        max(vote_count) as vote_count
    from (select source_player_id, parent_id, sum(vote_count) as vote_count from votes group by all)
    group by source_player_id
    having bool_and(parent_id is not null)
),

-- One link is too little to give a whole career to a player of another name.
elected as materialized (
    select favourites.source_player_id, favourites.parent_id, 2 as strength
    from favourites
    inner join players on favourites.source_player_id = players.source_player_id
    inner join players as parents on favourites.parent_id = parents.source_player_id
    where
        not players.has_player_ids or favourites.vote_count >= least(2, players.match_count / 2)
        or players.short_key = parents.short_key or len(list_intersect(players.name_words, parents.name_words)) >= 2
),

unlinked_words as (
    select players.*, unnest(players.name_words) as word
    from players
    anti join elected on players.source_player_id = elected.source_player_id
    where players.has_player_ids and players.source_rank > 1
),

-- Where two sources share no match of a player, the biography must carry the career across.
lookalikes as (
    select distinct
        later.source_player_id,
        earlier.source_player_id as parent_id,
        abs(later.birth_date - earlier.birth_date) as birth_gap,
        greatest(later.first_date - earlier.last_date, earlier.first_date - later.last_date, 0) / 365 as years_apart,
        later.full_key = earlier.full_key
        or array_to_string(later.name_words, '') = array_to_string(earlier.name_words, '') as is_same_name,
        list_has_all(later.name_words, earlier.name_words)
        or list_has_all(earlier.name_words, later.name_words) as is_longer_name,
        later.short_key = earlier.short_key or later.given = earlier.given as is_similar_name,
        later.country = earlier.country as is_same_country,
        later.source,
        later.match_count,
        later.namesake_number <> '' as is_numbered,
        try_cast(regexp_extract(later.name, '\((\d{4})\)', 1) as integer) <> year(earlier.birth_date)
        or nullif(regexp_extract(later.name, '\(([A-Z]{3})\)', 1), '') <> earlier.country as is_tag_another_s
    from unlinked_words as later
    inner join (select *, unnest(name_words) as word from players) as earlier
        on later.tour = earlier.tour and later.word = earlier.word and later.source_rank > earlier.source_rank
    where is_same_name or is_longer_name or birth_gap <= 20
),

-- A player whose matches show their id in a source is not another of its ids too, on a name alone.
taken as (
    select distinct players.source, elected.parent_id
    from elected
    inner join players on elected.source_player_id = players.source_player_id
    where players.has_player_ids
),

likeliest as (
    select *
    from lookalikes
    where
        case
            when birth_gap is null
                then
                    ((is_same_name and years_apart <= 5) or (is_longer_name and years_apart <= 1))
                    and is_tag_another_s is not true
                    and (source, parent_id) not in (select (taken.source, taken.parent_id) from taken)
            when is_same_name then birth_gap <= 20 or (birth_gap <= 400 and is_same_country)
            when is_longer_name then birth_gap <= 20
            else birth_gap <= 3 and is_similar_name and is_same_country and years_apart <= 3
        end
    qualify row_number() over (
        partition by source_player_id
        order by not is_same_name, coalesce(birth_gap // 30, 1), years_apart, parent_id
    ) = 1
),

recognised as (
    select source_player_id, parent_id, 3 as strength
    from likeliest
    qualify birth_gap is not null or row_number() over (
        partition by source, parent_id
        order by birth_gap is null, not is_same_name, is_numbered, -match_count, source_player_id
    ) = 1
),

parents as materialized (
    select
        source_player_id,
        arg_min(parent_id, (strength, parent_id)) as parent_id,
        list_extract(['same name and birth date', 'matches', 'biography'], min(strength)) as joined_by
    from (
        select * from second_ids
        union all
        select * from elected
        union all
        select * from recognised
    )
    where source_player_id not in (select kept_apart.source_player_id from kept_apart)
    group by source_player_id
),

-- A parent is of an earlier source or has a lower id, so every chain ends.
ancestors as (
    select source_player_id, source_player_id as ancestor_id, 0 as depth from players
    union all
    select ancestors.source_player_id, parents.parent_id, ancestors.depth + 1
    from ancestors
    inner join parents on ancestors.ancestor_id = parents.source_player_id
),

roots as materialized (
    select source_player_id, arg_max(ancestor_id, depth) as root_id
    from ancestors
    group by source_player_id
),

bridges as (
    select unnest([named.root_id, same_as.root_id]) as root_id, unnest([same_as.root_id, named.root_id]) as other_id
    from overrides
    inner join roots as named on overrides.source_player_id = named.source_player_id
    inner join roots as same_as on overrides.same_as_id = same_as.source_player_id
),

reachable as (
    select root_id, root_id as other_id from bridges
    union
    select reachable.root_id, bridges.other_id
    from reachable
    inner join bridges on reachable.other_id = bridges.root_id
),

people as (
    select
        roots.source_player_id,
        coalesce(min(reachable.other_id), roots.root_id) as person
    from roots
    left join reachable on roots.root_id = reachable.root_id
    group by roots.source_player_id, roots.root_id
)

select
    players.source_player_id,
    players.source,
    -- An id that was handed out before stays, even when a better source arrives.
    first_value(players.source_player_id) over (
        partition by people.person
        order by
            issued.issue_number nulls last,
            players.source_rank,
            players.name ilike 'dupe %',
            -players.match_count,
            players.source_player_id
    ) as player_id,
    overridden.source_player_id is not null as is_overridden,
    if(is_overridden, 'overrides file', parents.joined_by) as joined_by
from players
inner join people on players.source_player_id = people.source_player_id
left join parents on players.source_player_id = parents.source_player_id
left join (select distinct source_player_id from overrides) as overridden
    on players.source_player_id = overridden.source_player_id
left join {{ source('store', 'issued_player_ids') }} as issued on players.source_player_id = issued.player_id
