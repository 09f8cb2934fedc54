{#
    Rows of a later source are compared with rows of the earlier ones: first where both names agree,
    then, for what is left, where a single word of a name does.
#}
with players as (
    select source_player_id, tour, source_rank, short_key, surname_words, name_words
    from {{ ref('source_players') }}
),

matches as materialized (
    select
        source_matches.row_id,
        source_matches.candidate_match_id,
        source_matches.source_rank,
        source_matches.tour,
        source_matches.source_event_id,
        source_matches.event_code,
        source_matches.venue_key,
        source_matches.is_fortnight,
        source_matches.round,
        source_matches.is_round_known,
        source_matches.is_date_borrowed,
        source_matches.is_date_trusted,
        source_matches.sets_text,
        source_matches.winner_key,
        source_matches.loser_key,
        source_matches.winner_rank,
        source_matches.loser_rank,
        source_matches.start_date,
        source_matches.real_date,
        source_matches.level in ('challenger', 'itf') as is_lower_level,
        source_matches.is_qualifying,
        hash(winners.short_key) as winner_name,
        hash(losers.short_key) as loser_name
    from {{ ref('source_matches') }} as source_matches
    inner join players as winners on source_matches.winner_key = winners.source_player_id
    inner join players as losers on source_matches.loser_key = losers.source_player_id
    where
        source_matches.duplicate_of is null
        and (select count(distinct source_rank) from players) > 1
),

later_rows as (
    select * from matches where source_rank > (select min(source_rank) from players)
),

same_name_pairs as (
    select
        later.row_id,
        earlier.row_id as earlier_row_id,
        later.winner_name <> earlier.winner_name as is_reversed,
        2 as first_name_match,
        2 as second_name_match,
        {{ link_evidence('later', 'earlier', 'is_reversed') }}
    from later_rows as later
    inner join matches as earlier
        on
            later.tour = earlier.tour
            and least(later.winner_name, later.loser_name) = least(earlier.winner_name, earlier.loser_name)
            and greatest(later.winner_name, later.loser_name) = greatest(earlier.winner_name, earlier.loser_name)
            and later.source_rank > earlier.source_rank
    where {{ could_be_same_match('later', 'earlier') }}
),

same_name_links as materialized (
    {{ best_links('same_name_pairs') }}
),

leftovers as materialized (
    select later_rows.* from later_rows
    anti join same_name_links on later_rows.row_id = same_name_links.row_id
),

player_words as (
    select source_player_id, tour, source_rank, surname_words, unnest(name_words) as word
    from players
),

similar_players as materialized (
    select distinct
        later.source_player_id,
        earlier.source_player_id as earlier_player_id
    from player_words as later
    inner join player_words as earlier
        on later.tour = earlier.tour and later.word = earlier.word and later.source_rank > earlier.source_rank
    where
        length(later.word) > 1
        and (list_contains(later.surname_words, later.word) or list_contains(earlier.surname_words, later.word))
        and later.source_player_id in (select unnest([winner_key, loser_key]) from leftovers)
),

-- Blocks of 32 days keep this join small; a row is looked for in every block within 16 days of it.
leftover_sides as (
    select
        sides.row_id,
        sides.is_winner,
        similar_players.earlier_player_id,
        (sides.start_date + shifts.shift - date '1800-01-01') // 32 as block
    from (
        select row_id, start_date, unnest([true, false]) as is_winner, unnest([winner_key, loser_key]) as player_key
        from leftovers
    ) as sides
    inner join similar_players on sides.player_key = similar_players.source_player_id
    cross join (values (-16), (16)) as shifts (shift)
),

similar_rows as (
    select
        leftover_sides.row_id,
        earlier.row_id as earlier_row_id,
        leftover_sides.is_winner <> earlier.is_winner as is_reversed,
        bool_or(leftover_sides.is_winner) as is_winner_similar,
        bool_or(not leftover_sides.is_winner) as is_loser_similar
    from leftover_sides
    inner join (
        select row_id, start_date, unnest([true, false]) as is_winner, unnest([winner_key, loser_key]) as player_key
        from matches
    ) as earlier
        on
            leftover_sides.earlier_player_id = earlier.player_key
            and leftover_sides.block = (earlier.start_date - date '1800-01-01') // 32
    group by all
),

-- Rows that already have a row of the same source, directly or through a third source.
taken as (
    select earlier_row_id as row_id, source_rank from same_name_links
    union
    select siblings.row_id, links.source_rank
    from same_name_links as links
    inner join same_name_links as siblings on links.earlier_row_id = siblings.earlier_row_id
),

similar_name_pairs as (
    select
        later.row_id,
        earlier.row_id as earlier_row_id,
        similar_rows.is_reversed,
        if(
            later.winner_name = if(similar_rows.is_reversed, earlier.loser_name, earlier.winner_name),
            2, cast(similar_rows.is_winner_similar as integer)
        ) as first_name_match,
        if(
            later.loser_name = if(similar_rows.is_reversed, earlier.winner_name, earlier.loser_name),
            2, cast(similar_rows.is_loser_similar as integer)
        ) as second_name_match,
        {{ link_evidence('later', 'earlier', 'similar_rows.is_reversed') }}
    from similar_rows
    inner join leftovers as later on similar_rows.row_id = later.row_id
    inner join matches as earlier on similar_rows.earlier_row_id = earlier.row_id
    anti join taken on earlier.row_id = taken.row_id and later.source_rank = taken.source_rank
    where {{ could_be_same_match('later', 'earlier') }}
),

counted as (
    select
        links.*,
        later.tour,
        later.source_event_id,
        later.is_qualifying,
        coalesce(later.event_code <> earlier.event_code, true)
        and abs(later.start_date - earlier.start_date) > 4 as is_another_week,
        count(*) over (
            partition by
                later.tour, links.source_rank, later.source_event_id, later.is_qualifying, earlier.source_event_id
        ) as draw_link_count
    from (
        select * from same_name_links
        union all
        select * from ({{ best_links('similar_name_pairs') }})
    ) as links
    inner join matches as later on links.row_id = later.row_id
    inner join matches as earlier on links.earlier_row_id = earlier.row_id
)

-- A stray link to another week, where the rest of the draw leads elsewhere, has found the pair's rematch.
select row_id, earlier_row_id, source_rank, earlier_source_rank, is_reversed
from counted
qualify not (
    is_another_week and 3 * draw_link_count <= max(draw_link_count) over (
        partition by tour, source_rank, source_event_id, is_qualifying, earlier_source_rank
    )
)
