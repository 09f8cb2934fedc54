with oriented as (
    select
        predictions.*,
        coalesce(results.match_id, moved_ids.match_id, predictions.match_id) as current_match_id,
        results.is_exchanged,
        coalesce(results.is_late, false) as is_late,
        coalesce(first_players.player_id, predictions.player1_id) as first_player_id,
        coalesce(second_players.player_id, predictions.player2_id) as second_player_id
    from {{ source('store', 'predictions') }} as predictions
    left join {{ ref('moved_match_ids') }} as moved_ids on predictions.match_id = moved_ids.old_match_id
    left join {{ ref('fixture_results') }} as results
        on predictions.run_id = results.run_id and predictions.match_id = results.fixture_id
    left join {{ ref('analytics_player_sources') }} as first_players
        on predictions.player1_id = first_players.source_player_id
    left join {{ ref('analytics_player_sources') }} as second_players
        on predictions.player2_id = second_players.source_player_id
)

select
    oriented.run_id,
    oriented.model,
    oriented.split,
    oriented.fold,
    -- Another source can change which player a match lists first. The stored forecast never changes.
    case
        when
            coalesce(
                oriented.is_exchanged,
                matches.player2_id in (oriented.first_player_id, oriented.player1_id)
                or matches.player1_id in (oriented.second_player_id, oriented.player2_id)
            )
            then 1 - oriented.p_player1
        else oriented.p_player1
    end as p_player1,
    oriented.predicted_at,
    oriented.trained_through,
    oriented.feature_version,
    oriented.snapshot_id,
    oriented.current_match_id as match_id,
    matches.* exclude (match_id),
    oriented.is_late,
    oriented.is_outside
from oriented
left join (
    select * from {{ ref('analytics_matches') }}
    union all
    select * from {{ ref('open_fixtures') }}
    where status = 'lapsed'
) as matches on oriented.current_match_id = matches.match_id
