{% set slice_key = ['run_id', 'model', 'tour', 'slice_by', 'slice'] %}

select
    scores.run_id,
    runs.split,
    runs.split = 'leave-one-tournament-out' as trains_on_future,
    scores.tour,
    scores.slice_by,
    scores.slice,
    scores.model,
    scores.matches,
    scores.log_loss,
    scores.brier,
    scores.accuracy,
    scores.calibration_slope,
    scores.is_in_sample,
    {% for reference in ['market', 'pinnacle'] %}
        {{ reference }}.gap as gap_to_{{ reference }},
        {{ reference }}.gap_low as gap_to_{{ reference }}_low,
        {{ reference }}.gap_high as gap_to_{{ reference }}_high,
    {% endfor %}
    scores.run_id = max(scores.run_id) over (partition by runs.split) as is_latest,
    scores.is_outside
from {{ source('store', 'scores') }} as scores
inner join {{ source('store', 'runs') }} as runs on scores.run_id = runs.run_id
{% for reference in ['market', 'pinnacle'] %}
    left join {{ source('store', 'comparisons') }} as {{ reference }}
        on
            {{ reference }}.reference = '{{ reference }}'
            {% for column in slice_key %}
                and scores.{{ column }} = {{ reference }}.{{ column }}
            {% endfor %}
{% endfor %}
