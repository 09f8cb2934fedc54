from datetime import timedelta

import pytest

from courtcast.serving.draws.past import past_draw
from courtcast.serving.draws.simulating import given_draw
from courtcast.warehouse.database import reading
from tests.match_week import MONDAY

LAST_MONDAY = MONDAY - timedelta(weeks=1)


@pytest.fixture(scope="module")
def connection(circuit):
    with reading(circuit.warehouse) as connection:
        yield connection


@pytest.fixture(scope="module")
def played(connection):
    """Last week's event. Its rounds are taken to be on the Wednesday to Saturday."""
    [(event_id,)] = connection.execute(
        "select event_id from core.events where start_date = ?", [LAST_MONDAY]
    ).fetchall()
    return past_draw(connection, event_id)


def places_on(connection, names, days_in, tournament, won=()):
    return given_draw(connection, names, "hard", tournament, None, LAST_MONDAY + timedelta(days_in), None, won).places


@pytest.mark.parametrize(("days_in", "rounds"), [(0, 0), (3, 1), (4, 2), (7, 4)])
def test_a_draw_advances_by_the_results_before_its_day(connection, played, days_in, rounds):
    places = places_on(connection, played.places.player_name.tolist(), days_in, played.setting.tournament)
    assert places.rounds_won.tolist() == played.places.rounds_won_in_the_end.clip(upper=rounds).tolist()


def test_a_stated_win_that_is_loaded_too_counts_once(connection, played):
    names = played.places.player_name
    champion = played.places.rounds_won_in_the_end.idxmax()
    assert places_on(connection, names.tolist(), 3, None, [names[champion]]).rounds_won[champion] == 1


def test_whoever_played_in_a_listed_player_s_place_takes_it(connection, played):
    names = played.places.player_name.tolist()
    places = places_on(
        connection, ["new: Ivo Newman", *names[1:3], "Qualifier", *names[4:]], 3, played.setting.tournament
    )
    assert places.player_name.tolist() == names and places.tag[[0, 3]].tolist() == ["LL", "Q"]


def test_last_week_s_results_do_not_advance_this_week_s_draw(connection, played):
    names = played.places.player_name.tolist()
    # One pairing is the same again.
    redrawn = [*names[:2], *names[2::2], *names[3::2]]
    assert not places_on(connection, redrawn, 7, played.setting.tournament).rounds_won.any()
    assert not places_on(connection, names, 7, None).rounds_won.any()


def test_one_player_s_recent_match_does_not_advance_an_unnamed_draw(connection, played):
    """The conqueror of a losing semi-finalist is no lucky loser in a list of four."""
    by_rounds = played.places.sort_values("rounds_won_in_the_end").player_name.tolist()
    names = [by_rounds[-3], "new: Ivo Newman", "new: Udo Altman", "new: Ole Third"]
    for days_in in (5, 7):
        places = places_on(connection, names, days_in, None)
        assert places.player_name[1] == "Ivo Newman" and not places.rounds_won.any()
