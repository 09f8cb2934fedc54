import io
import json
from dataclasses import replace

import duckdb
import numpy as np
import pandas as pd
import pytest

from courtcast.serving.cards.reading import fixtures_from
from courtcast.serving.draws.pairs import serve_pairs
from courtcast.serving.draws.past import past_draw
from courtcast.serving.draws.qualifiers import recent_qualifiers
from courtcast.serving.draws.simulating import forecast_draw, given_draw, replayed_draw
from courtcast.serving.fixtures import serve
from courtcast.serving.forecasting import forecast
from courtcast.warehouse.database import connect, reading
from courtcast.warehouse.errors import CourtcastError

LAST_FINALS = """
    select event_id, tournament, season from core.matches
    where tour = 'atp' and level = 'tour' and round = 'F' order by match_date desc, event_id limit 1
"""


def simulate(connection, names, surface=None, tournament=None, day=None, won=(), best_of=None, tour=None, **how):
    return forecast_draw(
        connection, given_draw(connection, names, surface, tournament, best_of, day, tour, won), **how
    ).table()


@pytest.fixture(scope="module")
def connection(demo):
    with reading(demo.warehouse) as connection:
        yield connection


@pytest.fixture(scope="module")
def names(connection):
    query = """
        select player1_name from core.matches where tour = 'atp' and level = 'slam' and not is_qualifying
        group by 1 order by max(match_date) desc, 1 limit 6
    """
    return [name for (name,) in connection.execute(query).fetchall()]


def test_a_file_is_forecast_and_stored(demo_copy, names):
    lines = [f"[1] {names[0]} (ITA)", "Bye", "", names[1], "Qualifier", *names[2:5], "new: Ada Ace"]
    (demo_copy.folder / "draw.txt").write_text("\n".join(lines), encoding="utf-8-sig")
    done = demo_copy.run("simulate", "draw.txt", "--surface", "clay", "--won", names[2].upper(), "--format", "csv")
    table = pd.read_csv(io.StringIO(done.stdout)).set_index("player")
    assert "SIMULATED" in done.stderr and len(table) == 7
    np.testing.assert_allclose(table[["SF", "F", "title"]].sum(), [4, 2, 1])
    assert table.loc[[names[0], names[2], names[3]], "SF"].tolist() == [1, 1, 0]
    assert 0 < table.loc["Qualifier", "title"] < table.loc["Qualifier", "SF"] < 1

    stored = demo_copy.query("from analytics.draw_forecasts where is_latest")
    by_round = stored.pivot(index="player_name", columns="round", values="probability")
    np.testing.assert_allclose(by_round.loc[table.index, ["SF", "F", "title"]], table[["SF", "F", "title"]])
    assert dict(zip(stored["round"], stored["places"], strict=True)) == {"SF": 4, "F": 2, "title": 1}
    settings = json.loads(demo_copy.value("select settings from analytics.runs where command = 'simulate'"))
    assert settings["rounds_won"] == [1, 0, 0, 0, 1, 0, 0, 0]


def test_a_first_round_is_what_predict_says(connection, names):
    setting = {"surface": "grass", "tournament": "Elsewhere"}
    fixture = pd.DataFrame([{"player": names[0], "opponent": names[1], "date": "2030-01-01", "round": "F", **setting}])
    expected = forecast(connection, serve(connection, fixtures_from(fixture))).rows.matches["p_player1"].item()
    table = simulate(connection, names[:2], day="2030-01-01", simulations=None, **setting).set_index("player")
    assert table.loc[names[0], "title"] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        ([0, 1, 2], {}, 'has 3 places.*add 1 "Bye"'),
        ([0] * 257, {}, "over the limit of 256 places"),
        ([0, 1, "Bye", "Bye"], {}, "Line 4: two byes"),
        ([0, 1, 2, 0], {}, "Line 4: .* is on line 1 too"),
        ([0, 1, "Zzyzx Qwerty", 2], {}, '^Line 3: nobody is called "Zzyzx Qwerty"[^\n]*$'),
        ([0, 1], {"surface": "ice"}, r"^the surface \(ice\)[^\n]*$"),
        ([0, 1, 2, 3], {"won": [0, 1]}, "cannot both have won in SF"),
        ([0, "Bye", 2, 3], {"won": [0, 0]}, "at most 1 matches here, not 2"),
        ([0, 1], {"won": [2]}, "is not in the draw"),
    ],
)
def test_a_faulty_draw_gets_one_clear_message(connection, names, lines, options, message):
    lines = [names[line] if isinstance(line, int) else line for line in lines]
    with pytest.raises(CourtcastError, match=message):
        simulate(
            connection, lines, surface=options.get("surface", "hard"), won=[names[at] for at in options.get("won", [])]
        )


def test_a_later_round_is_served_as_if_the_earlier_ones_had_been_won(connection, names):
    draw = given_draw(
        connection, [*names[:5], "Bye", names[5], "Qualifier"], "grass", "Elsewhere", 3, "2030-01-07", None, ()
    )
    served = serve_pairs(connection, draw)
    by_pair = served.features.set_axis(pd.MultiIndex.from_frame(served.matches[["place1", "place2"]])).sort_index()
    own = [f"player1_{name}" for name in ("event_matches", "event_games", "event_margin", "is_first_match")]
    own += [f"player1_{name}" for name in ("matches_7_days", "games_7_days", "last_round_games", "rest_days")]
    # Each win is 13-9, and the rounds are a day apart.
    first, second, final = (by_pair.loc[[(0, other)], [*own, "round_order"]].iloc[0].tolist() for other in (1, 2, 4))
    assert first == [0, 0, 0, 1, 0, 0, 0, 365, 13]
    assert second == [1, 22, 4, 0, 1, 22, 22, 1, 14]
    assert final == [2, 44, 8, 0, 2, 44, 22, 1, 16]
    # A bye is no match, and a qualifier has won two before the first round.
    assert by_pair.loc[[(0, 4)], "player2_event_matches"].tolist() == [1]
    assert set(by_pair.loc[[(6, 7)], "player2_event_matches"]) == {2}
    assert by_pair.loc[0, "player1_elo"].nunique() == 1


def test_a_replay_is_fitted_before_the_event_and_names_its_champion(connection):
    [(event_id, tournament, season)] = connection.execute(LAST_FINALS).fetchall()
    draw = replayed_draw(connection, tournament.upper(), season, "atp")
    replay = forecast_draw(connection, draw, "rank")
    query = "select if(player1_won, player1_name, player2_name) from core.matches where event_id = ? and round = 'F'"
    assert replay.table().query("reached == 'title'")["player"].tolist() == [
        *connection.execute(query, [event_id]).fetchall()[0]
    ]
    assert replay.pairs.rows.matches["trained_through"].max() < draw.setting.day


def test_a_replay_s_inputs_are_the_same_without_anything_from_its_first_day_on(connection, demo_copy):
    [(event_id, _, _)] = connection.execute(LAST_FINALS).fetchall()
    draw = past_draw(connection, event_id)
    query = "select min(played_order) // 100 * 100 from core.matches where event_id = ? and not is_qualifying"
    [(start,)] = connection.execute(query, [event_id]).fetchall()
    with connect(demo_copy.warehouse) as cut:
        histories = cut.execute("""
            select table_name from duckdb_tables() join duckdb_columns() using (schema_name, table_name)
            where schema_name = 'history' and column_name = 'known_order'
        """).fetchall()
        # Only the ranking list that is in force has the day's very first tick.
        for (table,) in histories:
            cut.execute(f"delete from history.{table} where known_order > {start}")
        cut.execute(f"delete from core.matches where played_order >= {start}")
        blind = serve_pairs(cut, replace(draw, places=draw.places.drop(columns="rounds_won_in_the_end")))
        stand_ins = recent_qualifiers(cut, "atp", "tour", draw.setting.day, [])
    assert len(histories) >= 5
    pd.testing.assert_frame_equal(serve_pairs(connection, draw).features, blind.features)
    assert recent_qualifiers(connection, "atp", "tour", draw.setting.day, []) == stand_ins


@pytest.mark.parametrize(("level", "name", "message"), [("team", "F", "team event"), ("finals", "RR", "round robin")])
def test_only_knockout_events_are_replayed(level, name, message):
    with duckdb.connect() as tiny:
        tiny.execute(f"""
            create schema core;
            create table core.events as select 'e' as event_id, false as is_indoor, date '2020-01-01' as start_date;
            create table core.matches as select
                'e' as event_id, 'm' as match_id, 'Cup' as tournament, 2020 as season, '{level}' as level,
                '{name}' as round, false as is_qualifying, false as is_date_estimated, 1 as played_order,
                date '2020-01-01' as match_date
        """)
        with pytest.raises(CourtcastError, match=f"Cup 2020 cannot be replayed: .*{message}"):
            past_draw(tiny, "e")
