from datetime import date

import pandas as pd

from modeling.splits import Fold, yearly_folds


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
