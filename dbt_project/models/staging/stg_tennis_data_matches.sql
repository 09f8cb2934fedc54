with dated as (
    select
        matches.*,
        files.source,
        coalesce(matches.series, matches.other_cells['tier']) as level_text,
        -- In a file of both tours, a row has its event's number under ATP or under WTA.
        coalesce({{ parse_count('matches.atp') }} > 0, false) as has_atp_number,
        coalesce({{ parse_count('matches.wta') }} > 0, false) as has_wta_number,
        coalesce(
            {{ parse_tour("matches.other_cells['tour']") }},
            case when has_atp_number <> has_wta_number then if(has_atp_number, 'atp', 'wta') end,
            {{ tour_of_level('level_text') }},
            files.tour
        ) as tour,
        {{ season_of(parse_date('matches.date', 'files.date_order')) }} as row_season
    from {{ source('raw', 'tennis_data_matches') }} as matches
    inner join {{ source('raw', 'files') }} as files on matches.file_id = files.file_id
),

-- A file of one season keeps a row with a blank or mistyped year in that season.
file_seasons as (
    select
        file_id,
        row_season as season
    from dated
    group by file_id, row_season
    qualify count(*) >= 0.95 * sum(count(*)) over (partition by file_id)
),

-- Any two columns XW and XL are the prices of bookmaker X, however the header is spaced.
price_headers as (
    select
        file_id,
        header,
        coalesce(known.bookmaker, rtrim(left(header, -1), '_.-')) as bookmaker
    from (select distinct file_id, unnest(map_keys(other_cells)) as header from dated) as headers
    left join {{ ref('bookmakers') }} as known on regexp_replace(left(header, -1), '[_.-]', '', 'g') = known.code
    where regexp_matches(header, '.[wl]$')
),

bookmakers as (
    select
        file_id,
        bookmaker,
        min(header) filter (ends_with(header, 'w')) as winner_header,
        min(header) filter (ends_with(header, 'l')) as loser_header
    from price_headers
    group by file_id, bookmaker
    having count(distinct right(header, 1)) = 2 or bookmaker in (select bookmaker from {{ ref('bookmakers') }})
),

file_bookmakers as (
    select
        file_id,
        list({ 'bookmaker': bookmaker, 'winner': winner_header, 'loser': loser_header }) as headers
    from bookmakers
    group by file_id
)

select
    dated.source,
    dated.tour,
    dated.file_id,
    dated.line,
    -- The event's number alone is no key: two events have shared one.
    concat_ws(
        '-',
        coalesce(file_seasons.season, dated.row_season),
        {{ parse_count('if(dated.has_wta_number, dated.wta, coalesce(dated.atp, dated.wta))') }},
        {{ fold('dated.location') }}
    ) as source_event_id,
    coalesce(dated.tournament, dated.location) as tournament,
    dated.location as venue,
    dated.date as date_text,
    'day' as date_meaning,
    dated.level_text,
    dated.surface as surface_text,
    case {{ parse_keyword('dated.court') }} when 'INDOOR' then true when 'OUTDOOR' then false end as is_indoor,
    dated.round as round_text,
    {{ parse_count('dated.best_of', 'tinyint') }} as best_of,
    dated.winner as winner_name,
    dated.loser as loser_name,
    true as has_ranks,
    -- No ranking has had 3,000 places: a larger number is a points total in the wrong column.
    {% for side, letter in [('winner', 'w'), ('loser', 'l')] %}
        nullif(least(coalesce({{ parse_count('dated.' ~ letter ~ 'rank') }}, 3000), 3000), 3000) as {{ side }}_rank,
        {{ parse_count('dated.' ~ letter ~ 'pts') }} as {{ side }}_points,
    {% endfor %}
    coalesce(nullif(array_to_string([
        {% for number in range(1, 6) %}
            {{ parse_count('dated.w' ~ number) }} || '-' || {{ parse_count('dated.l' ~ number) }}
            {{- ',' if not loop.last }}
        {% endfor %}
    ], ' '), ''), dated.other_cells['score']) as score,
    dated.comment as status_text,
    case
        when dated.comment is not null then {{ parse_status('dated.comment') }}
        when
            dated.w1 is null and dated.other_cells['score'] is null
            and 2 * {{ parse_count('dated.wsets', 'smallint') }} > coalesce({{ parse_count('dated.best_of') }}, 3)
            then 'completed'
    end as stated_status,
    {{ unplayed_fault("coalesce(dated.w1 || '-' || dated.l1, dated.w1, dated.other_cells['score'])", 'dated.comment') }}
        as layout_fault,
    list_transform(file_bookmakers.headers, lambda pair: {
        'bookmaker': pair['bookmaker'],
        'quote': 'closing',
        'winner_text': dated.other_cells[pair['winner']],
        'loser_text': dated.other_cells[pair['loser']]
    }) as prices
from dated
left join file_seasons on dated.file_id = file_seasons.file_id and file_seasons.season is not null
left join file_bookmakers on dated.file_id = file_bookmakers.file_id
