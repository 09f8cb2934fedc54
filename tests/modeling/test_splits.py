from datetime import date

import pandas as pd
import pytest

from courtcast.modeling.errors import ModelingError
from courtcast.modeling.splits import Fold, folds_of, yearly_folds


def calendar(first_season, last_season):
    """Each season opens on 30 December of the year before."""
    seasons = [
        pd.DataFrame({"season": season, "match_date": pd.date_range(f"{season - 1}-12-30", periods=30)})
        for season in range(first_season, last_season + 1)
    ]
    return pd.concat(seasons).assign(known_date=lambda rows: rows.match_date, is_completed=True)


def test_a_fold_is_cut_off_at_its_season_s_first_match_and_needs_history():
    assert yearly_folds(calendar(2020, 2021)) == [Fold("2021", date(2020, 12, 30), 2021)]


def test_the_default_is_the_last_ten_seasons():
    assert [fold.test_season for fold in yearly_folds(calendar(2000, 2024))] == list(range(2015, 2025))


def test_named_seasons_that_have_no_matches_are_left_out():
    assert [fold.name for fold in yearly_folds(calendar(2000, 2024), [2003, 2030])] == ["2003"]


def test_a_rolling_window_of_seasons_starts_once_it_is_full():
    folds = folds_of("rolling-seasons", calendar(2018, 2022), window=3)
    assert [(fold.first_training_season, fold.test_season) for fold in folds] == [(2018, 2021), (2019, 2022)]


@pytest.fixture
def events():
    """Each lasts ten days, with two matches a day. `c` starts while `b` is being played."""
    starts = {"a": "2020-01-01", "b": "2020-02-01", "c": "2020-02-05", "d": "2020-03-01"}
    days = [
        pd.DataFrame({"event_id": event, "match_date": pd.date_range(start, periods=10).repeat(2)})
        for event, start in starts.items()
    ]
    return pd.concat(days).assign(season=2020, known_date=lambda rows: rows.match_date, is_completed=True)


def test_an_expanding_window_stops_at_each_tournament_s_first_day(events):
    assert [(fold.test_event, fold.cutoff) for fold in folds_of("expanding-tournaments", events)] == [
        ("b", date(2020, 2, 1)),
        ("c", date(2020, 2, 5)),
        ("d", date(2020, 3, 1)),
    ]


@pytest.mark.parametrize(("window", "expected"), [(1, {"b": ("a",), "c": ("a",), "d": ("c",)}), (2, {"d": ("b", "c")})])
def test_a_rolling_window_holds_only_finished_tournaments(events, window, expected):
    folds = folds_of("rolling-tournaments", events, window=window)
    assert {fold.test_event: fold.training_events for fold in folds} == expected


def test_leaving_one_out_tests_every_tournament_and_reaches_past_the_last(events):
    folds = folds_of("leave-one-tournament-out", events)
    assert [(fold.test_event, fold.cutoff) for fold in folds] == [(event, date(2020, 3, 11)) for event in "abcd"]


@pytest.mark.parametrize(
    ("split", "window", "message"),
    [("weekly", None, "no split"), ("yearly", 3, "has no window"), ("rolling-seasons", 0, "at least one")],
)
def test_a_senseless_split_is_refused(events, split, window, message):
    with pytest.raises(ModelingError, match=message):
        folds_of(split, events, window=window)
