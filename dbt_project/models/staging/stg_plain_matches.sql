-- The resolver's names replace the typed ones. All else that it knows only fills a blank.
with cells as (
    select
        plain.* exclude (row_key, written_date, written_tour, written_level) replace (
            {% for column in ['winner', 'loser', 'tournament'] %}
                coalesce(typed.{{ column }}, plain.{{ column }}) as {{ column }},
            {% endfor %}
            {% for column in ['tour', 'surface', 'round', 'best_of'] %}
                coalesce(plain.{{ column }}, typed.{{ column }}) as {{ column }},
            {% endfor %}
            coalesce(plain.layout_fault, typed.fault) as layout_fault
        ),
        coalesce(plain.level, typed.level) as level_text,
        {{ tour_of_level('plain.level') }} as level_tour,
        typed.winner_id as winner_meant_id,
        typed.loser_id as loser_meant_id,
        typed.venue,
        typed.edition_id,
        typed.is_indoor as is_usually_indoor,
        typed.winner_odds as winner_card_odds,
        typed.loser_odds as loser_card_odds
    from {{ ref('stg_plain_cells') }} as plain
    left join {{ source('store', 'typed_rows') }} as typed on plain.row_key = typed.row_key
),

file_facts as (
    select
        file_id,
        count(date) = 0 and count(other_cells['tourney_date']) > 0 as has_event_dates,
        count(distinct level_tour) as tour_count,
        if(tour_count = 1, min(level_tour), null) as only_tour
    from cells
    group by file_id
),

player_tours as (
    select
        file_id,
        player,
        min(level_tour) as tour
    from (select file_id, level_tour, unnest([winner, loser]) as player from cells where level_tour is not null)
    group by file_id, player
    having count(distinct level_tour) = 1
),

matches as (
    select
        cells.* exclude (tour),
        files.source,
        -- A Grand Slam names no tour, so it takes that of the file's other levels, or of its players' other rows.
        case
            when cells.tour is not null then {{ parse_tour('cells.tour') }}
            else coalesce(
                cells.level_tour, file_facts.only_tour, winners.tour, losers.tour, files.tour,
                if(file_facts.tour_count = 0, 'other', null)
            )
        end as tour,
        coalesce({{ fold('cells.tournament') }}, '') as event_name,
        file_facts.has_event_dates,
        if(file_facts.has_event_dates, cells.other_cells['tourney_date'], cells.date) as date_text,
        {{ parse_date('date_text', 'files.date_order') }} as match_date,
        {% for side in ['winner', 'loser'] %}
            {% for name in ['odds', 'rank'] %}
                coalesce(cells.{{ side }}_{{ name }}, cells.other_cells['{{ name }}' || cells.{{ side }}_number])
                    as {{ side }}_{{ name }}_text,
            {% endfor %}
            coalesce(
                cells.other_cells['{{ side }}_rank_points'], cells.other_cells['rank_points' || cells.{{ side }}_number]
            ) as {{ side }}_points_text,
        {% endfor %}
        coalesce(winner_odds_text, loser_odds_text) is null and cells.winner_card_odds is not null as has_card_odds,
        concat_ws(' ', cells.other_cells['court'], cells.surface, cells.other_cells['indoor']) as court_text,
        {{ parse_keyword(plain_label("cells.other_cells['indoor']")) }} as indoor_code
    from cells
    inner join file_facts on cells.file_id = file_facts.file_id
    inner join {{ source('raw', 'files') }} as files on cells.file_id = files.file_id
    {% for side in ['winner', 'loser'] %}
        left join player_tours as {{ side }}s
            on cells.file_id = {{ side }}s.file_id and cells.{{ side }} = {{ side }}s.player
    {% endfor %}
),

-- A name that comes back after more than two weeks is a new edition; with the events' own dates, after a week.
edition_starts as (
    select
        tour,
        event_name,
        has_event_dates,
        match_date as start_date
    from (select distinct tour, event_name, has_event_dates, match_date from matches where match_date is not null)
    qualify
        coalesce(
            match_date - lag(match_date) over (partition by tour, event_name, has_event_dates order by match_date), 99
        ) > if(has_event_dates, 4, 14)
)

select
    matches.source,
    matches.tour,
    matches.file_id,
    matches.line,
    -- One event's rows must all have the same kind of date.
    concat_ws('-', edition_starts.start_date, matches.event_name, if(matches.has_event_dates, 'event', null))
        as source_event_id,
    matches.tournament,
    coalesce(matches.venue, matches.tournament) as venue,
    matches.edition_id,
    matches.date_text,
    if(matches.has_event_dates, 'event', 'own_day') as date_meaning,
    matches.level_text,
    matches.surface as surface_text,
    case
        when regexp_matches(matches.court_text, '(?i)indoor') or matches.indoor_code in ('I', '1', 'TRUE', 'YES')
            then true
        when regexp_matches(matches.court_text, '(?i)outdoor') or matches.indoor_code in ('O', '0', 'FALSE', 'NO')
            then false
        else matches.is_usually_indoor
    end as is_indoor,
    matches.round as round_text,
    {{ parse_count('matches.best_of', 'tinyint') }} as best_of,
    {{ parse_count(unless_minus_one("matches.other_cells['minutes']"), 'smallint') }} as minutes,
    coalesce({{ unless_minus_one('matches.winner_rank_text') }}, {{ unless_minus_one('matches.loser_rank_text') }})
    is not null as has_ranks,
    {% for side in ['winner', 'loser'] %}
        matches.{{ side }} as {{ side }}_name,
        matches.{{ side }}_meant_id,
        nullif({{ parse_count('matches.' ~ side ~ '_rank_text') }}, -1) as {{ side }}_rank,
        nullif({{ parse_count('matches.' ~ side ~ '_points_text') }}, -1) as {{ side }}_points,
        {% for theirs, ours in [('entry', 'entry'), ('hand', 'hand'), ('ioc', 'country')] %}
            {{ parse_keyword("matches.other_cells['" ~ side ~ '_' ~ theirs ~ "']") }} as {{ side }}_{{ ours }},
        {% endfor %}
        nullif(try_cast(replace(matches.other_cells['{{ side }}_age'], ',', '.') as float), -1) as {{ side }}_age,
        {% for theirs, ours in serve_counts().items() %}
            nullif({{ parse_count("matches.other_cells['" ~ side[0] ~ '_' ~ theirs ~ "']", 'smallint') }}, -1)
                as {{ side }}_{{ ours }},
        {% endfor %}
    {% endfor %}
    matches.score,
    -- Feeds call a match completed even if its score says RET.
    nullif({{ parse_status("matches.other_cells['comment']") }}, 'completed') as stated_status,
    matches.score_fault,
    coalesce(
        {{ unplayed_fault('matches.score', "matches.other_cells['comment']") }}, matches.layout_fault
    ) as layout_fault,
    [{
        'bookmaker': 'average',
        -- A card's prices were on offer some time before the match.
        'quote': if(matches.has_card_odds, 'opening', 'closing'),
        {% for side in ['winner', 'loser'] %}
            '{{ side }}_text': if(
                matches.has_card_odds,
                matches.{{ side }}_card_odds,
                {{ unless_minus_one('matches.' ~ side ~ '_odds_text') }}
            ){{ ',' if not loop.last }}
        {% endfor %}
    }] as prices
from matches
asof left join edition_starts
    on
        matches.tour = edition_starts.tour
        and matches.event_name = edition_starts.event_name
        and matches.has_event_dates = edition_starts.has_event_dates
        and matches.match_date >= edition_starts.start_date
