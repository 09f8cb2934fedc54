-- The 15 leading features of the twelve newest explanations.
select
    run_id,
    model,
    tour,
    season,
    matches,
    is_in_sample,
    feature,
    importance,
    std_error,
    count(*) over (partition by run_id) as features
from analytics.importances
where is_latest
qualify
    dense_rank() over (order by run_id desc) <= 12
    and row_number() over (partition by run_id order by importance desc, feature asc) <= 15
order by run_id desc, importance desc, feature asc
