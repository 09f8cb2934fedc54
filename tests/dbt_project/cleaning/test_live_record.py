"""Only a forecast stored before its result arrived, and no later than its match's day, counts."""

import math
from datetime import timedelta

import pytest

from courtcast.warehouse.database import utc_now
from tests.dbt_project.cleaning.invented_rows import plain, sackmann
from tests.dbt_project.cleaning.questions import matches, player_names, rejections, roles

TODAY = utc_now().date()
EARLIER = plain("Al Ash", "Bo Birch", "2020-01-06")
RESULT = plain("Al Ash", "Bo Birch", TODAY.isoformat())


@pytest.fixture
def warehouse(load, tmp_path):
    warehouse = load(EARLIER, folder=tmp_path)
    warehouse.connection.execute("insert into store.builds (built_at) values (?)", [utc_now() - timedelta(days=30)])

    def reload(*rows):
        load(EARLIER, *rows, into=warehouse, folder=tmp_path).rows("from linking.result_arrivals")

    warehouse.reload = reload
    return warehouse


def forecast(warehouse, chance, day=TODAY, at=None, pair=("other-plain-al-ash", "other-plain-bo-birch")):
    """Store the first player's chance, as `predict --fixtures` does."""
    run = warehouse.value("select count(*) + 1 from store.runs")
    values = {"run": run, "day": day, "at": at or utc_now(), "chance": chance, "first": pair[0], "second": pair[1]}
    warehouse.connection.execute(
        """
        insert into store.runs (run_id, started_at) values ({run}, '{at}');
        insert into store.fixtures (run_id, match_id, match_date, tour, player1_id, player2_id, after_order)
        values ({run}, 'f{day}', '{day}', 'other', '{first}', '{second}', 0);
        insert into store.predictions (run_id, model, split, match_id, player1_id, player2_id, p_player1)
        values ({run}, 'elo', 'live', 'f{day}', '{first}', '{second}', {chance})
        """.format(**values)
    )
    warehouse.built.clear()


def record(warehouse):
    """The chance that the scored forecast gave the winner."""
    return [round(math.exp(-loss), 6) for loss in warehouse.column("select log_loss from analytics.live_scores")]


def test_the_last_forecast_before_the_result_stands_and_later_ones_are_kept_uncounted(warehouse):
    forecast(warehouse, 0.3)
    forecast(warehouse, 0.2)
    warehouse.reload(RESULT)
    forecast(warehouse, 0.9)
    assert record(warehouse) == [0.2]
    assert warehouse.column("select is_late from analytics.predictions order by run_id") == [False, False, True]


def test_a_match_that_was_already_loaded_does_not_count_even_after_its_file_changes(warehouse):
    warehouse.reload(RESULT)
    forecast(warehouse, 0.9)
    warehouse.reload(RESULT, plain("Cy Cedar", "Di Dale", TODAY.isoformat()))
    assert record(warehouse) == []


@pytest.mark.parametrize("days_later", [0, 1])
def test_withdrawing_or_redating_a_result_does_not_reopen_its_record(warehouse, days_later):
    forecast(warehouse, 0.2)
    warehouse.reload(RESULT)
    warehouse.reload()
    forecast(warehouse, 0.9)
    warehouse.reload(plain("Al Ash", "Bo Birch", (TODAY + timedelta(days_later)).isoformat()))
    assert record(warehouse) == [0.2]


def test_a_forecast_after_the_match_s_day_does_not_count_though_the_result_was_not_loaded(warehouse):
    forecast(warehouse, 0.9)
    warehouse.reload(plain("Al Ash", "Bo Birch", (TODAY - timedelta(1)).isoformat()))
    assert record(warehouse) == []


def test_a_rematch_has_a_record_of_its_own(warehouse):
    first = plain("Bo Birch", "Al Ash", (TODAY - timedelta(3)).isoformat())
    warehouse.reload(first)
    forecast(warehouse, 0.4)
    warehouse.reload(first, RESULT)
    assert record(warehouse) == [0.4]


@pytest.mark.parametrize(("hours", "expected"), [(50, [0.7]), (74, [])])
def test_where_the_day_is_estimated_the_fixture_s_own_counts(load, hours, expected):
    # The first round is estimated at Tuesday 5 March, and the fixture says Wednesday.
    warehouse = load(sackmann("Al Ash", "Bo Birch", winner_id=1, loser_id=2))
    forecast(warehouse, 0.7, "2019-03-06", f"2019-03-{4 + hours // 24:02} {hours % 24:02}:00:00", ("atp-1", "atp-2"))
    assert record(warehouse) == expected


def test_a_fixture_lapses_a_week_after_its_date_and_one_put_off_by_ten_days_is_not_scored(warehouse):
    for days in (7, 10):
        forecast(warehouse, 0.5, TODAY - timedelta(days), utc_now() - timedelta(days))
    assert warehouse.column("select status from analytics.predictions order by run_id") == ["scheduled", "lapsed"]
    assert warehouse.column("select status from analytics.matches order by match_date") == ["completed", "scheduled"]
    warehouse.reload(RESULT)
    assert warehouse.column("select status from analytics.predictions order by run_id") == ["completed", "lapsed"]


FINAL = sackmann("Al Ash", "Bo Birch", "2024-04-08", "Elmby Masters", tourney_level="M", round="F")


@pytest.mark.parametrize(
    ("winner", "loser", "score"),
    [("Bo Birch", "Al Ash", ""), ("Al Ash", "Bo Birch", ""), ("Al Ash", "Bo Birch", "7-5 7-5")],
)
def test_a_typed_final_of_the_next_week_is_another_match(load, winner, loser, score):
    typed = plain(winner, loser, "2024-04-21", tour="atp", tournament="Firton Open", round="F", score=score)
    assert matches(load(FINAL, typed), "winner") == ["Al Ash", winner]


def test_a_typed_row_that_contradicts_its_own_match_is_listed_and_not_merged(load):
    warehouse = load(FINAL, plain("Bo Birch", "Al Ash", "2024-04-14", tour="atp", tournament="Elmby", round="F"))
    assert matches(warehouse, "winner, is_date_estimated") == [("Al Ash", True)]
    assert [reason[:10] for reason in rejections(warehouse)] == ["set aside:"]


def test_a_typed_row_with_no_tour_takes_that_of_its_players(load):
    warehouse = load(FINAL, plain("Al Ash", "Bo Birch", "2024-04-14", tour="", tournament="Elmby Masters", round="F"))
    assert roles(warehouse) == ["new", "linked"] and player_names(warehouse) == ["Al Ash", "Bo Birch"]


def test_a_club_with_two_namesakes_of_professionals_stays_a_club(load):
    club = [plain("Al Ash", name, "2024-04-14") for name in ("Bo Birch", "Cy Cedar", "Di Dale")]
    assert matches(load(FINAL, *club), "tour") == ["atp", "other", "other", "other"]
