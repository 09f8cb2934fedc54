-- One source's two ids for one person. Neither the name nor the birth date is enough alone.
with words as materialized (
    select
        source_player_id,
        source,
        tour,
        country,
        given,
        full_key,
        name_words,
        birth_date,
        match_count,
        name ilike 'dupe %' as is_labelled_duplicate,
        unnest(name_words) as word
    from {{ ref('source_players') }}
    where has_player_ids
),

pairs as (
    select second_id, first_id
    from words as second_id
    inner join words as first_id
        on
            second_id.tour = first_id.tour and second_id.source = first_id.source and second_id.word = first_id.word
            and year(second_id.birth_date) = year(first_id.birth_date)
    union all
    select second_id, first_id
    from words as second_id
    inner join words as first_id using (tour, source, full_key)
    where second_id.is_labelled_duplicate
),

-- The two players are whole rows, whose fields the linter takes for columns of tables.
-- noqa: disable=RF03
compared as (
    select distinct
        second_id.source_player_id,
        first_id.source_player_id as first_player_id
    from (
        select
            *,
            abs(second_id.birth_date - first_id.birth_date) as birth_gap,
            second_id.full_key = first_id.full_key
            or array_to_string(second_id.name_words, '') = array_to_string(first_id.name_words, '') as is_same_name,
            least(list_unique(second_id.name_words), list_unique(first_id.name_words)) >= 2 and (
                list_has_all(second_id.name_words, first_id.name_words)
                or list_has_all(first_id.name_words, second_id.name_words)
            ) as is_longer_name,
            -- A slip in the day, or in the month, or the two exchanged.
            birth_gap <= 31
            or day(second_id.birth_date) = day(first_id.birth_date)
            or strftime(second_id.birth_date, '%d%m') = strftime(first_id.birth_date, '%m%d')
                as is_birth_mistyped,
            -- A match or two under a new flag, beside a whole career under the old one.
            birth_gap <= 31 and least(second_id.match_count, first_id.match_count) <= 2
            and greatest(second_id.match_count, first_id.match_count) >= 20 as is_stray
        from pairs
        where
            (second_id.is_labelled_duplicate, second_id.source_player_id)
            > (first_id.is_labelled_duplicate, first_id.source_player_id)
    )
    where
        case
            when birth_gap is null then second_id.country = first_id.country
            when birth_gap = 0 then is_same_name or is_longer_name
            else
                is_birth_mistyped and (is_stray or coalesce(second_id.country = first_id.country, birth_gap <= 10))
                and (is_same_name or (is_longer_name and second_id.given = first_id.given and birth_gap <= 31))
        end
),

entries as materialized (
    select * from (
        select source_event_id, round, unnest([winner_key, loser_key]) as player_key, row_id, sets_text
        from {{ ref('source_matches') }}
        where duplicate_of is null
    )
    where player_key in (select unnest([source_player_id, first_player_id]) from compared)
),

-- Twins enter the same draws. One result under both ids is a copied row, and shows nothing.
side_by_side as (
    select compared.source_player_id, compared.first_player_id
    from compared
    inner join entries as seconds on compared.source_player_id = seconds.player_key
    inner join entries as firsts
        on
            compared.first_player_id = firsts.player_key
            and seconds.source_event_id = firsts.source_event_id and seconds.round = firsts.round
    where seconds.row_id = firsts.row_id or (seconds.round <> 'RR' and seconds.sets_text <> firsts.sets_text)
)

select * from compared
anti join side_by_side using (source_player_id, first_player_id)
