select
    match_rows.match_id,
    match_rows.row_id,
    match_rows.source_rank,
    match_rows.is_reversed,
    {% for side in ['winner', 'loser'] %}
        {% for count in serve_counts().values() %}
            results.{{ side }}_{{ count }},
        {% endfor %}
    {% endfor %}
    coalesce(
        {% for side in ['results.winner', 'results.loser'] %}
            {{ side }}_serve_points between 1 and 999
            and {{ side }}_first_serves_won between 0 and {{ side }}_first_serves_in
            and {{ side }}_first_serves_in <= {{ side }}_serve_points
            and {{ side }}_second_serves_won
            between 0 and {{ side }}_serve_points
            - cast({{ side }}_first_serves_in as integer) - coalesce({{ side }}_double_faults, 0)
            and coalesce({{ side }}_aces, 0) between 0 and {{ side }}_serve_points
            and coalesce({{ side }}_double_faults, 0) between 0 and {{ side }}_serve_points
            and coalesce({{ side }}_break_points_saved, 0)
            between 0 and coalesce({{ side }}_break_points_faced, 999)
            {{ 'and' if not loop.last }}
        {% endfor %},
        false
    ) as is_possible,
    -- Each break of serve more is worth two games, give or take who served first after a tie-break.
    2 * (
        cast(results.loser_break_points_faced as integer) - results.loser_break_points_saved
        - results.winner_break_points_faced + results.winner_break_points_saved
    ) as lead_by_breaks,
    coalesce(
        scores.is_finished
        and abs(scores.game_lead - lead_by_breaks) > 1 + scores.tiebreaks
        and abs(scores.game_lead + lead_by_breaks) <= 1 + scores.tiebreaks,
        false
    ) as is_exchanged
from {{ ref('source_rows') }} as results
inner join {{ ref('match_rows') }} as match_rows on results.row_id = match_rows.row_id
left join {{ ref('scores') }} as scores on results.score = scores.score
where not match_rows.is_duplicate and (results.winner_serve_points <> 0 or results.loser_serve_points <> 0)
