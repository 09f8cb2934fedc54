{#
    Sackmann's and TennisMyLife's ids were looked up from the names, and where that went wrong a row has the right name
    under another's id.
#}
with appearances as not materialized (
    select
        row_id,
        source,
        tour,
        source_event_id,
        source_date,
        unnest(['winner', 'loser']) as side,
        unnest([winner_key, loser_key]) as player_key,
        unnest([winner_name, loser_name]) as name,
        unnest([winner_age, loser_age]) as age
    from {{ ref('written_rows') }}
    where fault is null and has_player_ids and source in ('sackmann', 'tml')
),

seasons as materialized (
    select player_key, source, tour, name, year(source_date) as season, count(*) as match_count, min(age) as age
    from appearances
    where name is not null
    group by all
),

spellings as materialized (
    select
        player_key,
        source,
        tour,
        name,
        sum(match_count) as match_count,
        min(season) as first_season,
        max(season) as last_season,
        string_split({{ fold('name') }}, ' ') as words
    from seasons
    group by player_key, source, tour, name
),

listed as materialized (
    select distinct
        biographies.source_player_id as player_key,
        files.source,
        files.tour,
        string_split({{ fold('biographies.name') }}, ' ') as words
    from {{ ref('stg_biographies') }} as biographies
    inner join {{ source('raw', 'files') }} as files on biographies.file_id = files.file_id
    where biographies.name is not null and biographies.source_player_id is not null
),

-- An id belongs to the player whom the source lists under it, else to its commonest name.
owners as materialized (
    select * from listed
    union all
    select player_key, source, tour, arg_max(words, (match_count, name))
    from spellings
    anti join listed using (player_key)
    group by player_key, source, tour
),

strangers as (
    select
        spellings.*,
        bool_or(
            list_has_any(spellings.words, owners.words)
            or jaro_winkler_similarity(spellings.words[1], owners.words[1]) >= 0.9
            or jaro_winkler_similarity(array_to_string(spellings.words, ''), array_to_string(owners.words, '')) >= 0.92
        ) as is_akin
    from spellings
    inner join owners on spellings.player_key = owners.player_key
    group by all
    having not bool_or(
        list_contains(spellings.words, owners.words[-1]) or list_contains(owners.words, spellings.words[-1])
        or len(list_intersect(spellings.words, owners.words)) >= 2
    )
),

careers as (
    select player_key, min(season) as first_season, max(season) as last_season, max(season - age) as birth_year
    from seasons
    group by player_key
),

-- A name that no id owns stays if it could be a married name or another spelling, or is all that its id is known by.
by_name as (
    select
        strangers.player_key,
        strangers.name,
        0 as from_season,
        coalesce(
            arg_min(owners.player_key, (
                coalesce(abs(careers.last_season - strangers.last_season), 10), owners.player_key
            )),
            case
                when not strangers.is_akin and strangers.player_key in (
                    select spellings.player_key from spellings anti join strangers using (player_key, name)
                ) then {{ source_player_id(
                    'strangers.tour', 'strangers.source', "array_to_string(strangers.words, '-')"
                ) }}
            end
        ) as right_key
    from strangers
    left join owners
        on strangers.source = owners.source and strangers.tour = owners.tour and strangers.words = owners.words
    left join careers on owners.player_key = careers.player_key
    group by
        strangers.player_key, strangers.source, strangers.tour, strangers.name, strangers.words, strangers.is_akin
    having right_key is not null
),

-- Nobody comes back after twelve years to play a full season. A young namesake who is active then does.
comebacks as (
    select player_key, source, tour, name, season, season - age as birth_year
    from seasons
    window career as (partition by player_key order by season, name)
    qualify
        season - lag(season) over career >= 12
        and sum(match_count) over (career rows between current row and unbounded following) >= 10
),

by_age as (
    select comebacks.player_key, comebacks.name, comebacks.season as from_season, min(young.player_key) as right_key
    from comebacks
    inner join spellings as veteran using (player_key, name)
    inner join spellings as young
        on
            comebacks.source = young.source and comebacks.tour = young.tour
            and comebacks.season between young.first_season - 1 and young.last_season + 1
    inner join careers on young.player_key = careers.player_key
    where
        least(len(veteran.words), len(young.words)) >= 2
        and (list_has_all(young.words, veteran.words) or list_has_all(veteran.words, young.words))
        and careers.birth_year >= comebacks.birth_year + 12
    group by all
    having count(distinct young.player_key) = 1
),

moves as (
    select * from by_name
    union all
    select * from by_age
)

select
    appearances.row_id,
    min(moves.right_key) filter (appearances.side = 'winner') as winner_key,
    min(moves.right_key) filter (appearances.side = 'loser') as loser_key
from appearances
inner join moves on appearances.player_key = moves.player_key and appearances.name = moves.name
where coalesce(year(appearances.source_date), 0) >= moves.from_season
group by appearances.row_id
