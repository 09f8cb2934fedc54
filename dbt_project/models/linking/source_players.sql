with appearances as (
    {% for side in ['winner', 'loser'] %}
        select
            {{ side }}_key as source_player_id,
            source,
            tour,
            has_player_ids,
            source_date,
            {{ side }}_name as name,
            is_{{ side }}_moved as is_moved,
            {{ side }}_hand as hand,
            {{ side }}_country as country,
            {{ side }}_age as age,
            {{ side }}_rank as rank
        from {{ ref('source_rows') }}
        where fault is null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

spellings as (
    select
        source_player_id,
        source,
        tour,
        name,
        bool_or(has_player_ids) as has_player_ids,
        count(*) as match_count,
        bool_and(is_moved) as is_moved,
        min(source_date) as first_date,
        max(source_date) as last_used_date,
        min(hand) filter (hand in ('L', 'R')) as hand,
        max(country) filter (country not in ('UNK', 'N/A')) as country,
        arg_max(rank, cast(source_date - date '1800-01-01' as bigint) * 10000 - rank) as last_rank,
        avg(source_date - date '1900-01-01' - age * 365.25) filter (age between 12 and 60) as birth_day
    from appearances
    group by source_player_id, source, tour, name
),

careers as (
    select
        source_player_id,
        source,
        tour,
        arg_max(name, (not regexp_matches(name, '\b\pL\.'), not is_moved, match_count, name)) as name,
        bool_or(has_player_ids) as has_player_ids,
        sum(match_count) as match_count,
        min(first_date) as first_date,
        max(last_used_date) as last_date,
        arg_max(hand, (match_count, hand)) as hand,
        arg_max(country, (match_count, country)) as country,
        arg_max(last_rank, (last_used_date, last_rank)) as last_rank,
        date '1900-01-01'
        + cast(arg_max(birth_day, (match_count, birth_day)) as integer) as implied_birth_date
    from spellings
    group by source_player_id, source, tour
),

biographies as (
    select * from {{ ref('stg_biographies') }}
    qualify row_number() over (partition by source_player_id order by modified_at desc, line asc, birth_date asc) = 1
),

described as (
    select
        careers.* exclude (name, hand, country, implied_birth_date),
        {{ source_rank('careers.source') }} as source_rank,
        coalesce(careers.name, biographies.name, careers.source_player_id) as name,
        coalesce(if(biographies.hand in ('L', 'R'), biographies.hand, null), careers.hand) as hand,
        coalesce(careers.country, nullif(biographies.country, 'UNK')) as country,
        case
            when (careers.last_date - biographies.birth_date) / 365.25 between 12 and 65 then biographies.birth_date
        end as stated_birth_date,
        coalesce(stated_birth_date, careers.implied_birth_date) as birth_date
    from careers
    left join biographies on careers.source_player_id = biographies.source_player_id
)

select * from ({{ with_name_parts('described') }})
