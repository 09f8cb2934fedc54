{{ config(materialized='feature_table', meta={'differences': [
    'age', 'age_30', 'age_int', 'rank', 'points', 'log_rank', 'log_points', 'elo', 'surface_elo',
    'weighted_elo', 'rank_momentum', 'market_probability', ['surface_advantage', 'is_on_best_surface'],
]}) }}

{{ assemble_features([
    ref('setting_features'),
    ref('biography_features'),
    ref('head_to_head_features'),
    ref('market_features'),
    ref('ranking_features'),
    ref('elo_features'),
    ref('form_features'),
    ref('skill_features'),
    ref('venue_features'),
    ref('court_features'),
]) }}
