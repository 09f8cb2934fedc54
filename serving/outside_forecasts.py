"""Storing forecasts that were made elsewhere, and scoring them beside ours."""

import logging
import re
from dataclasses import dataclass

import pandas as pd
from duckdb import DuckDBPyConnection

from courtcast import serving
from courtcast.modeling.splits import SPLITS
from courtcast.serving.bets.trials import BASELINE
from courtcast.serving.cards.reading import Fixtures
from courtcast.serving.cards.storing import enter_fixtures, store_card
from courtcast.serving.fixtures import identify, raise_faults, with_features
from courtcast.serving.forecasting import forecast_what_can_be
from courtcast.serving.locating import Located
from courtcast.serving.scoring import newest_forecasts, store_scores
from courtcast.warehouse import runs
from courtcast.warehouse.builds import require_build
from courtcast.warehouse.database import append, scalar
from courtcast.warehouse.errors import CourtcastError

log = logging.getLogger("courtcast")

_CHANCE_COLUMNS = ("p_player1", "p_player", "probability")
# Two rows of one match, one from each side, agree if they were rounded to three places.
_SAME_WITHIN = 0.0011
# Of what our widest model covers. A narrower one would shrink the comparison.
_SMALLEST_COVERAGE = 0.75
# A fixture lapses after as many days.
_DAYS_UNTIL_PAST = 7
# About ten times the lead of our best model over closing odds.
_SUSPECT_LEAD = 0.03


@dataclass(frozen=True)
class Written:
    """`faults` has the reason for each line that was left out."""

    run_id: int
    played: int
    upcoming: int
    faults: pd.Series


def write_back(connection: DuckDBPyConnection, listed: Fixtures, model: str, split: str) -> Written:
    """Forecasts of played matches are stored under `split`, and the others join the live record."""
    _require_storable(connection, model, split)
    chances, chance_faults = _chances(listed)
    located = Located(connection, listed)
    new_fixtures, fixture_faults = _stored_as_fixtures(connection, located, chances.index)
    rows = pd.concat([located.matches, new_fixtures]).join(chances.rename("p_player1"), how="inner")
    rows["p_player1"] = rows["p_player1"].mask(rows["is_exchanged"].astype(bool), 1 - rows["p_player1"])
    of_match = rows.groupby("match_id")["p_player1"]
    is_disputed = of_match.transform("max") - of_match.transform("min") > _SAME_WITHIN
    disputes = pd.Series("another row gives this match another chance", rows.index[is_disputed])
    faults = pd.concat([some.astype(object) for some in (located.faults, chance_faults, fixture_faults, disputes)])
    faults = faults[~faults.index.duplicated()].sort_index()
    rows = rows[~is_disputed].sort_index().drop_duplicates("match_id")
    if rows.empty:
        raise_faults(faults, listed.place)
        raise CourtcastError("There are no forecasts to store.")

    is_played = rows["is_played"].astype(bool)
    run = runs.start_run(connection, runs.WRITE_BACK, split if is_played.any() else "live", None, {"model": model})
    stored = rows[["match_id", "player1_id", "player2_id", "p_player1"]].assign(
        run_id=run.run_id, model=model, predicted_at=run.started_at, is_outside=True, split="live", fold="live"
    )
    stored.loc[is_played, ["split", "fold"]] = (split, "outside")
    append(connection, "store.predictions", stored)
    if not is_played.all():
        enter_fixtures(connection, run.run_id, list(rows["match_id"][~is_played]))
    _score(connection, run, model, newest_forecasts(connection, split, rows["match_id"][is_played]))
    return Written(run.run_id, int(is_played.sum()), int((~is_played).sum()), faults)


def _require_storable(connection: DuckDBPyConnection, model: str, split: str) -> None:
    require_build(connection)
    if "is_outside" not in connection.sql("from analytics.predictions").columns:
        raise CourtcastError("This warehouse cannot yet mark forecasts as made outside. Run `courtcast retrain`.")
    if split not in SPLITS:
        raise CourtcastError(f"The split is one of {', '.join(SPLITS)}, not {split!r}.")
    if not (isinstance(model, str) and re.fullmatch(r"\w([\w .-]{0,58}\w)?", model)):
        raise CourtcastError("A model's name has up to 60 letters, digits, spaces, dots, hyphens and underscores.")
    ours = connection.sql("select distinct model from store.predictions where not is_outside").df()["model"]
    if model.lower() in {name.lower() for name in (*serving.known_models(), *ours, "pinnacle", BASELINE)}:
        raise CourtcastError(f"`{model}` is the name of a model that courtcast runs. Give these forecasts another.")


def _chances(listed: Fixtures) -> tuple[pd.Series, pd.Series]:
    """The sound ones by line, and the others' faults."""
    if (written := listed.written_under(*_CHANCE_COLUMNS)) is None:
        raise CourtcastError("The forecasts need a column p_player1, with the chance that player 1 wins.")
    text = written.astype("str").str.strip()
    chances = pd.to_numeric(text.str.rstrip("% ").str.replace(",", "."), errors="coerce").astype(float)
    chances = chances.mask(text.str.endswith("%"), chances / 100)
    is_sound = chances.between(0, 1, inclusive="neither")
    reason = ") is not a chance above 0 and below 1, such as 0.65 or 65%. Clip a certainty, whose loss is infinite"
    return chances[is_sound], "p_player1 (" + text[~is_sound].fillna("blank") + reason


def _stored_as_fixtures(
    connection: DuckDBPyConnection, located: Located, lines: pd.Index
) -> tuple[pd.DataFrame, pd.Series]:
    """Our own forecast of each new match is stored too, so that the two can be paired. Return them as if located."""
    card = located.others.only(located.others.cells.index.intersection(lines))
    if card.cells.empty:
        return located.matches[:0], pd.Series()
    identified = identify(connection, card, allows_newcomers=True, resolver=located.resolver)
    ends = identified.matches["tour"].map(located.resolver.players.roster.last_days).astype("datetime64[s]")
    is_past = (ends - identified.matches["match_date"]).dt.days > _DAYS_UNTIL_PAST
    absent = ('nobody is called "' + located.newcomers + '"').reindex(card.cells.index)
    absent = absent.fillna("no match between these players on that day is loaded")
    lacks_surface = identified.faults == "the surface is missing"
    faults = [
        identified.faults.mask(lacks_surface, absent + ", and a new match needs a surface"),
        absent[identified.matches["line"][is_past]],
    ]
    if is_past.all():
        return located.matches[:0], pd.concat(faults)
    served = with_features(connection, identified.matches).where(~is_past.to_numpy())
    ours, missed = forecast_what_can_be(connection, served, None)
    if len(ours.rows):
        store_card(connection, ours)
    # The first row of a fixture says which way round it is stored.
    new = ours.rows.matches.set_index("line").assign(match_id=lambda rows: rows["fixture_id"], is_played=False)
    sides = new.groupby("match_id")[["player1_id", "player2_id"]].transform("first")
    new = new.assign(is_exchanged=new["player1_id"] != sides["player1_id"], **sides)
    return new[["match_id", "is_played", "is_exchanged", "player1_id", "player2_id"]], pd.concat([*faults, missed])


def _score(connection: DuckDBPyConnection, run: runs.Run, model: str, forecasts: pd.DataFrame) -> None:
    for tour, of_tour in forecasts.groupby("tour"):
        counts = of_tour["model"][~of_tour["is_outside"]].value_counts()
        is_compared = of_tour["model"].isin([model, *counts.index[counts >= _SMALLEST_COVERAGE * counts.max()]])
        if counts.empty:
            log.info(
                "No %s backtest covers these %s matches. After one, they will be paired with ours.", run.split, tour
            )
        store_scores(connection, run, str(tour), of_tour[is_compared], guests=of_tour[~is_compared])
    query = """
        select max(gap_high) from store.comparisons where run_id = ? and model = ? and slice_by = 'all'
        group by tour order by 1
    """
    if (scalar(connection, query, [run.run_id, model]) or 0) < -_SUSPECT_LEAD:
        log.warning("`%s` is far ahead of all the others. Check that it has not seen the results.", model)
