with matches as (
    select
        plain.* exclude (tour),
        files.source,
        if(plain.tour is null, coalesce(files.tour, 'other'), {{ parse_tour('plain.tour') }}) as tour,
        coalesce({{ fold('plain.tournament') }}, '') as event_name,
        {{ parse_date('plain.date', 'files.date_order') }} as match_date
    from {{ source('raw', 'plain_matches') }} as plain
    inner join {{ source('raw', 'files') }} as files on plain.file_id = files.file_id
),

-- A name that comes back after more than two weeks is a new edition.
edition_starts as (
    select
        tour,
        event_name,
        match_date as start_date
    from (select distinct tour, event_name, match_date from matches where match_date is not null)
    qualify coalesce(match_date - lag(match_date) over (partition by tour, event_name order by match_date), 99) > 14
)

select
    matches.source,
    matches.tour,
    matches.file_id,
    matches.line,
    concat_ws('-', edition_starts.start_date, matches.event_name) as source_event_id,
    matches.tournament,
    matches.tournament as venue,
    matches.date as date_text,
    'own_day' as date_meaning,
    matches.level as level_text,
    matches.surface as surface_text,
    case
        when regexp_matches(matches.surface, '(?i)indoor') then true
        when regexp_matches(matches.surface, '(?i)outdoor') then false
    end as is_indoor,
    matches.round as round_text,
    {{ parse_count('matches.best_of', 'tinyint') }} as best_of,
    matches.winner as winner_name,
    matches.loser as loser_name,
    coalesce(matches.winner_rank, matches.loser_rank) is not null as has_ranks,
    {{ parse_count('matches.winner_rank') }} as winner_rank,
    {{ parse_count('matches.loser_rank') }} as loser_rank,
    matches.score,
    [{
        'bookmaker': 'average',
        'quote': 'closing',
        'winner_text': matches.winner_odds,
        'loser_text': matches.loser_odds
    }] as prices
from matches
asof left join edition_starts
    on
        matches.tour = edition_starts.tour
        and matches.event_name = edition_starts.event_name
        and matches.match_date >= edition_starts.start_date
