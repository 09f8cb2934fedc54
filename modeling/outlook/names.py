"""The measures and models by name, apart from their code so that the command line starts quickly."""

MEASURE_NAMES = ("win_share", "game_dominance", "aces", "double_faults", "aces_per_match", "double_faults_per_match")
POOLED_MODELS = ("naive", "age_curve")
CAREER_MODELS = ("arima", "ets", "tbats", "nnar")
MODELS = (*POOLED_MODELS, *CAREER_MODELS)
SEASONS_AHEAD = 5
