"""The figures in the text of Almarashi (2024). Our copy lacks its tables, so only NNAR's errors are known."""

PLAYERS = ("Novak Djokovic", "Rafael Nadal", "Roger Federer")
MEASURES = ("win_share", "aces", "double_faults", "game_dominance")
FIRST_SEASON, LAST_SEASON = 2004, 2022
ARIMA_ORDER = (2, 1, 3)
NNAR_SHAPE = (8, 4)

_DJOKOVIC, _NADAL, _FEDERER = PLAYERS
ERROR_NAMES = ("rmse", "mae", "mape")
NNAR_ERRORS = {
    (_DJOKOVIC, "win_share"): (0.01601, 0.01255, 2.1618),
    (_DJOKOVIC, "aces"): (104.2740, 85.51023, 28.7619),
    (_DJOKOVIC, "double_faults"): (53.0077, 41.7159, 35.3696),
    (_DJOKOVIC, "game_dominance"): (0.3597, 0.2989, 13.9719),
    (_NADAL, "win_share"): (0.0461, 0.04139, 4.9641),
    (_NADAL, "aces"): (60.195, 49.050, 27.5613),
    (_NADAL, "double_faults"): (20.5791, 14.8302, 15.8998),
    (_NADAL, "game_dominance"): (0.5080, 0.3964, 16.1695),
    (_FEDERER, "win_share"): (0.0544, 0.0398, 4.9312),
    (_FEDERER, "aces"): (145.9614, 110.6277, 57.69298),
    (_FEDERER, "double_faults"): (35.9006, 26.1837, 75.8978),
    (_FEDERER, "game_dominance"): (0.4849, 0.3552, 15.3458),
}
FIFTH_SEASON = {
    (player, measure): value
    for measure, values in zip(
        MEASURES,
        [(0.610, 0.7937, 0.919), (419.658, 218.735, 24.317), (78.933, 143.308, 138.17), (2.628, 2.237, 3.432)],
        strict=True,
    )
    for player, value in zip(PLAYERS, values, strict=True)
}
# With the share won. The text gives two sets for Federer and none for Nadal, so the second is taken as Nadal's.
CORRELATIONS = {
    (_DJOKOVIC, "game_dominance"): 0.973,
    (_DJOKOVIC, "double_faults"): 0.34,
    (_FEDERER, "game_dominance"): 0.778,
    (_FEDERER, "aces"): 0.599,
    (_NADAL, "game_dominance"): 0.746,
    (_NADAL, "double_faults"): 0.179,
}
