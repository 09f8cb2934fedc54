with facts as not materialized (
    select
        match_rows.match_id,
        match_rows.row_id = match_rows.anchor_row_id as is_anchor,
        match_rows.is_reversed,
        match_rows.source_rank,
        matches.source,
        matches.tour,
        matches.source_event_id,
        matches.start_date,
        matches.real_date,
        matches.is_date_trusted,
        matches.winner_key,
        matches.loser_key,
        rounds.round,
        rounds.best_of,
        rounds.surface,
        results.score,
        results.minutes,
        results.has_ranks,
        {% for side in ['winner', 'loser'] %}
            if(results.{{ side }}_rank > 0, results.{{ side }}_rank, null) as {{ side }}_rank,
            if(results.{{ side }}_points >= 0, results.{{ side }}_points, null) as {{ side }}_points,
            results.{{ side }}_entry,
        {% endfor %}
        case
            when results.stated_status is not null then results.stated_status
            when scores.marker is not null then scores.marker
            -- Valuebetennis marks no retirements, so two sets of a best of five may be one.
            when matches.source = 'valuebetennis' and rounds.best_of = 5 and scores.winner_sets < 3 then 'unknown'
            when scores.is_finished then 'completed'
            -- Club matches are often of one set, or are listed without a score.
            when matches.source = 'plain' and (results.score is null or scores.is_winner_ahead) then 'completed'
            else 'unknown'
        end as status,
        -- Where the score contradicts the winner column, the winner is trusted and the games are not.
        status in ('retired', 'defaulted') or (status = 'completed' and scores.is_winner_ahead) as are_games_usable,
        if(are_games_usable, scores.winner_games, null) as winner_games,
        if(are_games_usable, scores.loser_games, null) as loser_games
    from {{ ref('match_rows') }} as match_rows
    inner join {{ ref('source_matches') }} as matches on match_rows.row_id = matches.row_id
    inner join {{ ref('source_rows') }} as results on match_rows.row_id = results.row_id
    -- Every row has its round and its event. With inner joins DuckDB expects few rows, and hashes the wrong sides.
    left join {{ ref('source_rounds') }} as rounds {{ on_round('results') }}
    left join {{ ref('scores') }} as scores on results.score = scores.score
    where not match_rows.is_duplicate
),

-- What the other sources add. A row that names the other winner adds nothing that depends on the side.
additions as (
    select
        match_id,
        -- Valuebetennis gives the day in UTC; the others give the local one.
        arg_min(real_date, if(source = 'valuebetennis', 99, source_rank)) as real_date,
        arg_min(surface, source_rank) as surface,
        arg_min(minutes, source_rank) as minutes,
        arg_min(
            { 'status': status, 'score': score, 'winner_games': winner_games, 'loser_games': loser_games }, source_rank
        )
        filter (status <> 'unknown' and not is_reversed) as ending,
        bool_or(has_ranks and not is_reversed) as has_ranks,
    {% for column in ['winner_rank', 'loser_rank', 'winner_points', 'loser_points', 'winner_entry', 'loser_entry'] %}
        arg_min({{ column }}, source_rank) filter (not is_reversed) as {{ column }}{{ ',' if not loop.last }}
    {% endfor %}
    from facts
    where not is_anchor
    group by match_id
),

guesses as (
    select * from {{ ref('name_guesses') }}
    where source_player_id not in (select source_player_id from {{ ref('player_identities') }} where is_overridden)
)

select
    anchors.match_id,
    anchors.tour,
    source_events.event_id,
    anchors.start_date,
    if(
        anchors.source = 'valuebetennis',
        coalesce(additions.real_date, anchors.real_date),
        coalesce(anchors.real_date, additions.real_date)
    ) as real_date,
    anchors.is_date_trusted,
    anchors.round,
    anchors.best_of,
    coalesce(anchors.surface, additions.surface, 'unknown') as surface,
    {% for column in ['status', 'score', 'winner_games', 'loser_games'] %}
        if(
            anchors.status = 'unknown' and additions.ending is not null,
            struct_extract(additions.ending, '{{ column }}'),
            anchors.{{ column }}
        ) as {{ column }},
    {% endfor %}
    coalesce(anchors.minutes, additions.minutes) as minutes,
    {% for side in ['winner', 'loser'] %}
        {{ side }}s.player_id as {{ side }}_id,
        coalesce(anchors.{{ side }}_rank, additions.{{ side }}_rank) as {{ side }}_rank,
        coalesce(anchors.{{ side }}_points, additions.{{ side }}_points) as {{ side }}_points,
        coalesce(anchors.{{ side }}_entry, additions.{{ side }}_entry) as {{ side }}_entry,
    {% endfor %}
    anchors.has_ranks or coalesce(additions.has_ranks, false) as has_ranks
from facts as anchors
left join {{ ref('source_events') }} as source_events
    on
        anchors.source = source_events.source
        and anchors.tour = source_events.tour
        and anchors.source_event_id = source_events.source_event_id
left join additions on anchors.match_id = additions.match_id
{% for side in ['winner', 'loser'] %}
    left join guesses as {{ side }}_guesses
        on
            anchors.{{ side }}_key = {{ side }}_guesses.source_player_id
            and anchors.source_event_id = {{ side }}_guesses.source_event_id
    inner join {{ ref('player_identities') }} as {{ side }}s
        on coalesce({{ side }}_guesses.guessed_player_id, anchors.{{ side }}_key) = {{ side }}s.source_player_id
{% endfor %}
where anchors.is_anchor
