select
    predictions.run_id,
    predictions.model,
    coalesce(moved_ids.match_id, predictions.match_id) as match_id,
    predictions.player1_id,
    predictions.p_player1,
    map(states.feature_names, feature_rows.feature_values) as features
from {{ source('store', 'predictions') }} as predictions
inner join {{ source('store', 'snapshots') }} as snapshots on predictions.snapshot_id = snapshots.snapshot_id
inner join {{ source('store', 'feature_states') }} as states on snapshots.state_id = states.state_id
inner join {{ source('store', 'feature_rows') }} as feature_rows
    on
        predictions.match_id = feature_rows.match_id
        and states.state_id >= feature_rows.from_state
        and states.state_id < coalesce(feature_rows.to_state, 2147483647)
left join {{ ref('moved_match_ids') }} as moved_ids on predictions.match_id = moved_ids.old_match_id
where predictions.split <> 'live'
union all
select
    predictions.run_id,
    predictions.model,
    coalesce(results.match_id, predictions.match_id) as match_id,
    predictions.player1_id,
    predictions.p_player1,
    fixtures.features
from {{ source('store', 'predictions') }} as predictions
inner join {{ source('store', 'fixtures') }} as fixtures
    on predictions.run_id = fixtures.run_id and predictions.match_id = fixtures.match_id
left join {{ ref('fixture_results') }} as results
    on predictions.run_id = results.run_id and predictions.match_id = results.fixture_id
where not predictions.is_outside
