with players as materialized (
    select * from {{ ref('fixture_players') }}
),

fixtures as materialized (
    select
        cells.* exclude (tour, fault),
        coalesce(cells.stated_tour, player1.tour, player2.tour) as tour,
        {% for side in ['player1', 'player2'] %}
            coalesce(
                {{ side }}.player_id,
                concat(
                    coalesce(cells.stated_tour, player1.tour, player2.tour),
                    '-new-',
                    replace({{ side }}.name_key, ' ', '-')
                )
            ) as {{ side }}_id,
            {{ side }}.player_name as {{ side }}_name,
            {{ side }}.name_key as {{ side }}_name_key,
            {{ side }}.is_declared_new as is_{{ side }}_declared_new,
        {% endfor %}
        case
            when coalesce(cells.fault, player1.fault, player2.fault) is not null
                then coalesce(cells.fault, player1.fault, player2.fault)
            when player1.tour <> player2.tour
                then player1.player_name || ' and ' || player2.player_name || ' are on different tours'
            when player1_id = player2_id then 'the same player is on both sides'
            when coalesce(cells.stated_tour, player1.tour, player2.tour) is null
                then format('neither "{}" nor "{}" is known, so the tour must be given', cells.player1, cells.player2)
        end as fault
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

-- The edition under way if there is one, else the latest earlier one, which tells the level and the host.
editions as (
    select
        fixtures.line,
        events.* exclude (tour, folded_name, name_key),
        events.start_date >= fixtures.match_date - if(events.series >= 1000, 15, 6)
        or coalesce(attendance.player_count = 2 and attendance.last_date >= fixtures.match_date - 3, false)
            as is_under_way
    from fixtures
    inner join {{ ref('event_names') }} as events on fixtures.tour = events.tour and fixtures.name_key = events.name_key
    left join attendance on fixtures.line = attendance.line and events.event_id = attendance.event_id
    where events.start_date <= fixtures.match_date + 10 and fixtures.folded_name is not null
    qualify row_number() over (
        partition by fixtures.line
        order by
            if(is_under_way, attendance.last_order, null) desc nulls last,
            events.start_date < fixtures.match_date - 400 asc,
            events.folded_name = fixtures.folded_name desc,
            abs(events.start_date - fixtures.match_date) asc,
            events.event_id asc
    ) = 1
),

-- Two players who were both at one event within the last three days are still there.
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
        if(regexp_matches(fixtures.surface, '(?i)indoor'), true, events.is_indoor) as is_indoor,
        coalesce(fixtures.stated_surface, lower(fixtures.surface), events.surface) as surface,
        fixtures.round is not null as has_round,
        coalesce(
            fixtures.named_round,
            'R' || greatest(if(series >= 1000, 256, 64) >> fixtures.round_number, 16),
            'R32'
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
        when timed.surface is null and timed.tournament is null then 'the surface is missing'
        when timed.surface is null
            then 'no ' || timed.tour || ' tournament is called "' || timed.tournament || '", so the surface is missing'
    end as fault,
    timed.tour,
    timed.match_date,
    timed.played_order,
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
        timed.stated_best_of, if(timed.tour = 'atp' and timed.level = 'slam' and not timed.is_qualifying, 5, 3)
    ) as best_of,
    {% for side in [1, 2] %}
        timed.player{{ side }}_id,
        timed.player{{ side }}_name,
        timed.player{{ side }}_name_key,
        timed.is_player{{ side }}_declared_new,
        coalesce(upper(timed.entry{{ side }}), entries{{ side }}.entry) as player{{ side }}_entry,
        timed.player{{ side }}_odds,
        timed.player{{ side }}_best_odds,
        timed.player{{ side }}_pinnacle_odds,
    {% endfor %}
    greatest(entries1.last_order, entries2.last_order, 0) as after_order
from timed
{% for side in [1, 2] %}
    left join entries as entries{{ side }}
        on timed.line = entries{{ side }}.line and timed.player{{ side }}_id = entries{{ side }}.player_id
{% endfor %}
