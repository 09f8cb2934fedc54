"""The outlook models' out-of-sample errors and coverage: `python benchmarks/outlooks.py courtcast.duckdb`."""

import sys
from contextlib import suppress
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from courtcast.modeling.outlook.forecasts import forecast_player, scores
from courtcast.modeling.outlook.measures import MEASURES
from courtcast.modeling.outlook.names import MODELS, POOLED_MODELS
from courtcast.modeling.outlook.panel import Panel
from courtcast.modeling.outlook.pooled import Pool, TooLittleHistoryError
from courtcast.serving.outlooks import player_seasons
from courtcast.warehouse.database import reading

ORIGINS = range(2010, 2024)
PLAYERS_PER_TOUR = 55
FEWEST_SEASONS = 7
LEADING_WIN_SHARE = 0.75


def everyone(pool: Pool) -> pd.DataFrame:
    """Every player from every origin. The default is chosen afresh at each."""
    last = int(pool.panel.values.columns[-1])
    cases = pd.concat([pool.rolling(model, ORIGINS, last) for model in POOLED_MODELS])
    chosen = cases["through_season"].map({origin: pool.best_model(origin) for origin in ORIGINS})
    defaults = cases[cases["model"] == chosen].assign(model="default")
    return pd.concat([cases, defaults]).assign(measure=pool.panel.measure.name)


def sample(pools: list[Pool], cases: pd.DataFrame) -> pd.DataFrame:
    """Random players, each at one random origin, whose careers until then suit the single-career models."""
    starts = cases[["player_id", "through_season"]].drop_duplicates().sample(frac=1, random_state=0)
    found: dict[str, pd.DataFrame] = {}
    for player, origin in starts.itertuples(index=False):
        careers = [pool.panel.career(player, origin) for pool in pools]
        if player in found or any(len(career) < FEWEST_SEASONS or origin not in career for career in careers):
            continue
        with suppress(TooLittleHistoryError):
            rows = [forecast_player(pool, model, player, origin) for pool in pools for model in MODELS]
            rows += [
                forecast_player(pool, pool.best_model(origin), player, origin).assign(model="default") for pool in pools
            ]
            found[player] = pd.concat(rows)
        if len(found) == PLAYERS_PER_TOUR:
            break
    return pd.concat(found.values())


def report(title: str, cases: pd.DataFrame) -> None:
    cases = cases.dropna(subset="actual").assign(ahead=lambda rows: rows["season"] - rows["through_season"])
    table = scores(cases, ["measure", "model"])
    print(f"\n{title}: {cases['player_id'].nunique()} players")
    for score in ("forecasts", "mae", "rmse", "coverage"):
        print(table.pivot(index="model", columns="measure", values=score)[list(MEASURES)].round(3).to_string(), score)
    for column in ("ahead", "tour"):
        print(
            scores(cases[cases["model"] == "default"], [column])[[column, "coverage"]].round(3).to_string(index=False)
        )


def main(warehouse: Path) -> None:
    all_cases, leading, sampled = [], [], []
    for tour in ("atp", "wta"):
        with reading(warehouse) as connection:
            seasons = player_seasons(connection, tour)
        pools = [Pool(Panel.of(seasons, measure)) for measure in MEASURES.values()]
        all_cases.append(pd.concat([everyone(pool) for pool in pools]).assign(tour=tour))
        leaders = pools[0].panel.values.rename_axis(columns="through_season").stack()
        leading.append(all_cases[-1].merge(leaders[leaders >= LEADING_WIN_SHARE].index.to_frame(index=False)))
        sampled.append(sample(pools, all_cases[-1]).assign(tour=tour))
    report("Every career", pd.concat(all_cases, ignore_index=True))
    report("Leading players", pd.concat(leading, ignore_index=True))
    report("Long careers", pd.concat(sampled, ignore_index=True))


if __name__ == "__main__":
    with threadpool_limits(1):
        main(Path(sys.argv[1]))
