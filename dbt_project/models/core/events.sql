with dates as (
    select
        event_id,
        cast(quantile_disc(start_date, 0.5) as date) as usual_start_date,
        cast(quantile_disc(start_date, 0.5) filter (not is_date_borrowed) as date) as stated_start_date,
        min(real_date) filter (not {{ is_qualifying('round') }}) as first_real_date,
        bool_and(is_date_trusted) as is_calendar_season
    from {{ ref('kept_matches') }}
    group by event_id
),

events as materialized (
    select
        named.*,
        -- The days on which it was played overrule a date that is far from them.
        if(
            dates.first_real_date - dates.stated_start_date not between -3 and 14,
            {{ week_of('dates.first_real_date') }},
            coalesce(dates.stated_start_date, dates.usual_start_date)
        ) as start_date,
        dates.stated_start_date is null as is_date_borrowed,
        dates.is_calendar_season,
        {{ venue_key("coalesce(named.venue, '')") }} as venue_key
    from {{ ref('named_events') }} as named
    inner join dates on named.event_id = dates.event_id
),

-- No source names the host. Wild cards go mostly to its players, and are known from the draw.
wild_cards as (
    {% for side in ['winner', 'loser'] %}
        select event_id, {{ side }}_id as player_id from {{ ref('kept_matches') }}
        where {{ side }}_entry = 'WC'
        {{ 'union' if not loop.last }}
    {% endfor %}
),

votes as (
    select
        events.event_id,
        events.tour,
        events.venue_key,
        events.start_date,
        players.country,
        count(*) as vote_count
    from wild_cards
    inner join events on wild_cards.event_id = events.event_id
    inner join {{ ref('players') }} as players on wild_cards.player_id = players.player_id
    where players.country is not null
    group by all
),

hosts as (
    select
        events.event_id,
        votes.country
    from events
    inner join votes
        on
            events.tour = votes.tour
            and events.venue_key = votes.venue_key
            and votes.start_date between events.start_date - 1500 and events.start_date
    where events.level not in ('team', 'finals') and not regexp_matches(events.source_event_id, '-[A-Z]{3}-\d')
    group by events.event_id, votes.country
    qualify row_number() over (
        partition by events.event_id
        order by
            sum(votes.vote_count) filter (votes.start_date < events.start_date) desc nulls last,
            sum(votes.vote_count) desc,
            votes.country asc
    ) = 1
)

select
    events.event_id,
    events.tour,
    events.tournament,
    events.venue_key,
    events.start_date,
    events.is_date_borrowed,
    events.is_calendar_season,
    events.level,
    {{ series_of('events.level', 'events.is_500') }} as series,
    events.is_indoor,
    -- The ids of ITF events, and of WTA events until 2015, hold the country.
    coalesce(hosts.country, nullif(regexp_extract(events.source_event_id, '-([A-Z]{3})-\d', 1), '')) as host_country
from events
left join hosts on events.event_id = hosts.event_id
