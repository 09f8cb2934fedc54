with players as materialized (
    select * from {{ ref('fixture_players') }}
),

fixtures as materialized (
    select
        cells.* exclude (tour),
        {% for side in ['player1', 'player2'] %}
            {{ side }}.player_id as {{ side }}_id,
            {{ side }}.player_name as {{ side }}_name,
            {{ side }}.name_key as {{ side }}_name_key,
        {% endfor %}
        cells.stated_tour as tour
    from {{ ref('fixture_cells') }} as cells
    inner join players as player1 on cells.line = player1.line and player1.side = 1
    inner join players as player2 on cells.line = player2.line and player2.side = 2
),

-- What the draw says about the two players in the weeks around the fixture. No result is read.
nearby as materialized (
    select
        fixtures.line,
        entries.*
    from (select line, match_date, unnest([player1_id, player2_id]) as player_id from fixtures) as fixtures
    inner join (
        {% for side in ['player1', 'player2'] %}
            select {{ side }}_id as player_id, {{ side }}_entry as entry, event_id, match_date, played_order, round
            from {{ ref('matches') }}
            where
                match_date >= (select min(match_date) - 21 from fixtures)
                and match_date <= (select max(match_date) from fixtures)
            {{ 'union all' if not loop.last }}
        {% endfor %}
    ) as entries
        on
            fixtures.player_id = entries.player_id
            and entries.match_date between fixtures.match_date - 21 and fixtures.match_date
),

attendance as (
    select
        line,
        event_id,
        count(distinct player_id) as player_count,
        max(played_order) as last_order,
        max(match_date) as last_date
    from nearby
    group by line, event_id
),

-- The edition that the players are at, if any, else the resolver's, which tells the level, the host and the format.
editions as (
    select
        fixtures.line,
        events.* exclude (tour, folded_name, name_key),
        events.start_date >= fixtures.match_date - if(events.series >= 1000, 15, 6)
        or coalesce(attendance.player_count = 2 and attendance.last_date >= fixtures.match_date - 3, false)
            as is_under_way
    from fixtures
    inner join (select distinct event_id, tour, tournament, start_date from {{ ref('event_names') }}) as named
        on fixtures.edition_id = named.event_id
    inner join {{ ref('event_names') }} as events
        on
            named.tour = events.tour and named.tournament = events.tournament
            and abs(named.start_date - events.start_date) <= 21
    left join attendance on fixtures.line = attendance.line and events.event_id = attendance.event_id
    where events.start_date <= fixtures.match_date + 10
    qualify row_number() over (
        partition by fixtures.line
        order by
            if(is_under_way, attendance.last_order, null) desc nulls last,
            events.event_id = named.event_id desc,
            events.event_id asc
    ) = 1
),

-- Two players who were both at one event within the last three days are still there, unless the court is another.
shared_events as (
    select
        attendance.line,
        events.* exclude (tour, folded_name, name_key),
        true as is_under_way
    from attendance
    inner join fixtures on attendance.line = fixtures.line
    inner join {{ ref('event_names') }} as events on attendance.event_id = events.event_id
    anti join editions on attendance.line = editions.line
    where
        attendance.player_count = 2 and attendance.last_date >= fixtures.match_date - 3 and fixtures.folded_name is null
        and (coalesce(fixtures.stated_surface, events.surface) = events.surface or events.surface = 'unknown')
    qualify
        row_number() over (partition by attendance.line order by attendance.last_order desc, events.event_id asc) = 1
),

located as (
    select
        fixtures.* exclude (surface, round, best_of, level),
        if(events.is_under_way, events.event_id, 'new event') as event_id,
        if(events.is_under_way, events.start_date, fixtures.match_date) as event_start_date,
        coalesce(events.venue_key, fixtures.name_key, '') as venue_key,
        events.host_country,
        coalesce(fixtures.stated_level, events.level, if(fixtures.stated_best_of = 5, 'slam', 'tour')) as level,
        if(
            events.level = coalesce(fixtures.stated_level, events.level),
            events.series,
            {{ series_of("coalesce(fixtures.stated_level, if(fixtures.stated_best_of = 5, 'slam', 'tour'))", 'false') }}
        ) as series,
        coalesce({{ parse_is_indoor('fixtures.surface') }}, events.is_indoor) as is_indoor,
        -- "Indoors" alone is hard, unless the event is known to have another court.
        coalesce(
            if(regexp_full_match(fixtures.surface, '(?i)(in|out)doors?'), nullif(events.surface, 'unknown'), null),
            fixtures.stated_surface,
            if(lower(fixtures.surface) = 'unknown', 'unknown', events.surface)
        ) as surface,
        if(events.level = coalesce(fixtures.stated_level, events.level), events.best_of, null) as usual_best_of,
        fixtures.round is not null as has_round,
        coalesce(
            fixtures.named_round,
            'R' || greatest((2 * coalesce(events.draw_size, if(series >= 1000, 128, 32))) >> fixtures.round_number, 16)
        ) as round
    from fixtures
    left join (
        select * from editions
        union all
        select * from shared_events
    ) as events on fixtures.line = events.line
),

timed as (
    select
        *,
        {{ is_qualifying('round') }} as is_qualifying,
        -- Without a round, nothing played on the day itself is known.
        {{ clock('match_date', 'if(has_round, ' ~ round_order('round') ~ ', 1)') }} as played_order
    from located
),

entries as (
    select
        timed.line,
        nearby.player_id,
        -- Whoever comes to the main draw from the qualifying rounds is a qualifier.
        arg_max_null(
            if({{ is_qualifying('nearby.round') }} and not timed.is_qualifying, 'Q', nearby.entry),
            nearby.played_order
        ) filter (nearby.event_id = timed.event_id and nearby.played_order <= timed.played_order) as entry,
        max(nearby.played_order) filter (nearby.played_order < timed.played_order) as last_order
    from timed
    inner join nearby on timed.line = nearby.line
    group by timed.line, nearby.player_id
)

select
    timed.line,
    cast(timed.line as varchar) as match_id,
    {{ short_hash(
        "concat_ws('|', timed.match_date, least(timed.player1_id, timed.player2_id), "
        ~ "greatest(timed.player1_id, timed.player2_id))"
    ) }} as fixture_id,
    case
        when timed.fault is not null then timed.fault
        when timed.player1_id = timed.player2_id then 'the same player is on both sides'
        when timed.surface is null then 'the surface is missing'
    end as fault,
    timed.tour,
    timed.match_date,
    timed.played_order,
    timed.played_order as earliest_order,
    timed.tournament,
    timed.event_id,
    timed.venue_key,
    timed.event_start_date,
    timed.level,
    timed.series,
    timed.is_indoor,
    timed.host_country,
    timed.is_qualifying,
    timed.surface,
    timed.round,
    coalesce(
        timed.stated_best_of,
        if(timed.is_qualifying, 3, if(timed.tour = 'atp' and timed.level = 'slam', 5, timed.usual_best_of)),
        3
    ) as best_of,
    {% for side in [1, 2] %}
        timed.player{{ side }}_id,
        timed.player{{ side }}_name,
        timed.player{{ side }}_name_key,
        coalesce(upper(timed.entry{{ side }}), entries{{ side }}.entry) as player{{ side }}_entry,
        {% for kind in ['odds', 'best_odds', 'pinnacle_odds'] %}
            cast(timed.player{{ side }}_{{ kind }} as float) as player{{ side }}_{{ kind }},
        {% endfor %}
    {% endfor %}
    greatest(entries1.last_order, entries2.last_order, 0) as after_order
from timed
{% for side in [1, 2] %}
    left join entries as entries{{ side }}
        on timed.line = entries{{ side }}.line and timed.player{{ side }}_id = entries{{ side }}.player_id
{% endfor %}
