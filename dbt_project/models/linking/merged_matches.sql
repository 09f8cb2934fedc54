with facts as not materialized (
    select
        match_rows.match_id,
        match_rows.row_id = match_rows.anchor_row_id as is_anchor,
        match_rows.is_reversed,
        match_rows.source_rank,
        matches.source,
        results.file_id,
        matches.tour,
        matches.source_event_id,
        matches.start_date,
        matches.real_date,
        matches.is_date_trusted,
        matches.is_date_dropped,
        matches.is_date_borrowed,
        if(match_rows.is_reversed, matches.loser_key, matches.winner_key) as winner_key,
        if(match_rows.is_reversed, matches.winner_key, matches.loser_key) as loser_key,
        matches.level,
        matches.is_fortnight,
        matches.venue_key,
        matches.round,
        matches.is_round_known or matches.level = 'team' as is_round_known,
        rounds.best_of,
        -- A club plays one event on whichever court is free.
        coalesce(if(matches.source = 'plain', {{ parse_surface('results.surface_text') }}, null), rounds.surface)
            as surface,
        results.minutes,
        results.has_ranks,
        {% for side in ['winner', 'loser'] %}
            if(results.{{ side }}_rank > 0, results.{{ side }}_rank, null) as {{ side }}_rank,
            if(results.{{ side }}_points >= 0, results.{{ side }}_points, null) as {{ side }}_points,
            results.{{ side }}_entry,
        {% endfor %}
        (rounds.best_of + 1) // 2 as sets_to_win,
        -- Valuebetennis marks no retirements, and stops recording far more matches than end in one.
        -- A score that stops in the first set, though, is more likely all that was played.
        matches.source = 'valuebetennis' and scores.marker is null
        and not coalesce(scores.is_finished and scores.finished_sets_won >= sets_to_win, false)
        and (
            scores.sets_text is null
            or (scores.finished_sets_won + scores.finished_sets_lost > 0 and scores.finished_sets_lost < sets_to_win)
        ) as stops_short,
        case
            when results.stated_status is not null then results.stated_status
            when scores.marker is not null then scores.marker
            when scores.is_finished or stops_short then 'completed'
            -- Club matches are often of one set, or are listed without a score.
            when matches.source = 'plain' and (results.score is null or scores.is_winner_ahead) then 'completed'
            else 'unknown'
        end as status,
        -- Where the score contradicts the winner column, the winner is trusted and the games are not.
        status in ('retired', 'defaulted') or (status = 'completed' and scores.is_winner_ahead) as are_games_usable,
        case
            when not match_rows.is_reversed then {
                'status': status,
                'score': scores.clean_score,
                'sets_text': scores.sets_text,
                {% for side in ['winner', 'loser'] %}
                    '{{ side }}_games': cast(case
                        when not stops_short then if(are_games_usable, scores.{{ side }}_games, null)
                        when scores.finished_sets_won = sets_to_win - 1
                            then scores.{{ side }}_games + scores.{{ side }}_games_to_come
                    end as smallint){{ ',' if not loop.last }}
                {% endfor %}
            }
        end as ending,
        -- Lowest first: whose word on the ending counts.
        match_rows.source_rank + case
            when status = 'unknown' then 40
            when status = 'completed' and scores.sets_text is null then 30
            when stops_short then 20
            when status = 'completed' and match_rows.source_rank > {{ source_rank("'valuebetennis'") }} then 11
            when matches.source = 'valuebetennis' then 10
            else 0
        end as ending_rank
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
        bit_or(1 << source_rank) as source_bits,
        -- Valuebetennis gives the day in its own time zone; the others give the local one.
        arg_min(real_date, if(source = 'valuebetennis', 99, source_rank)) as real_date,
        arg_min(start_date, source_rank) filter (not is_date_borrowed) as start_date,
        arg_min(round, source_rank) filter (is_round_known) as round,
        arg_min(surface, source_rank) as surface,
        arg_min(minutes, source_rank) as minutes,
        arg_min(ending, ending_rank) as ending,
        min(ending_rank) filter (not is_reversed) as ending_rank,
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
    anchors.file_id,
    anchors.source_rank,
    (1 << anchors.source_rank) | coalesce(additions.source_bits, 0) as source_bits,
    source_events.event_id,
    anchors.level,
    anchors.is_fortnight,
    anchors.venue_key,
    if(anchors.is_date_borrowed, coalesce(additions.start_date, anchors.start_date), anchors.start_date) as start_date,
    if(
        anchors.source = 'valuebetennis',
        coalesce(additions.real_date, anchors.real_date),
        coalesce(anchors.real_date, additions.real_date)
    ) as real_date,
    anchors.is_date_trusted,
    anchors.is_date_dropped,
    anchors.is_date_borrowed and additions.start_date is null as is_date_borrowed,
    if(anchors.is_round_known, anchors.round, coalesce(additions.round, anchors.round)) as round,
    anchors.is_round_known or additions.round is not null as is_round_known,
    anchors.best_of,
    coalesce(anchors.surface, additions.surface, 'unknown') as surface,
    unnest(if(
        anchors.is_reversed or additions.ending_rank < anchors.ending_rank, additions.ending, anchors.ending
    )),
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
