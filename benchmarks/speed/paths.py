"""The paths that users take. Each yields a name and a cost as soon as it is measured."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed.inputs import DRAW_SIZE, FIXTURE_COUNT, without_the_last_week, write_questions
from benchmarks.speed.measuring import Cost, measure, typical
from benchmarks.speed.own_project import own_project
from courtcast.flows.builds.dbt_project_files import PROJECT
from courtcast.warehouse.database import reading
from courtcast.warehouse.sources.watching import watchlist

Costs = Iterator[tuple[str, Cost]]
WAREHOUSE = "courtcast.duckdb"


def load(home: Path) -> Costs:
    _start_afresh(home)
    yield "ingest + build", measure(["courtcast", "ingest", "files"], home) + measure(["courtcast", "build"], home)


def run(home: Path) -> Costs:
    _start_afresh(home)
    source = ["files"] if (home / "files").exists() else ["--demo", "--warehouse", WAREHOUSE]
    yield "run", measure(["courtcast", "run", *source], home)


def ask(home: Path) -> Costs:
    (first, second, *leaders), _ = write_questions(home / WAREHOUSE, home)
    commands = {
        "--help": ["--help"],
        "status": ["status"],
        "predict A B": ["predict", first, second, "--surface", "clay"],
        f"predict {FIXTURE_COUNT:,} fixtures": ["predict", "--fixtures", "fixtures.csv"],
        "points": ["points", "--serve", "0.65", "--return", "0.4"],
        "outlook": ["outlook", first],
        "report": ["report"],
    }
    if len(leaders) + 2 == DRAW_SIZE:
        commands[f"simulate {DRAW_SIZE} players"] = ["simulate", "draw.txt", "--surface", "hard"]
    for name, arguments in commands.items():
        yield name, typical(["courtcast", *arguments], home)
    manual = (PROJECT.parent / "docs" / "tables.md").read_text(encoding="utf-8")
    costs = [
        typical(["courtcast", "sql", "--", query], home) for query in re.findall(r"```sql\n(.*?)```", manual, re.S)
    ]
    yield f"the slowest of {len(costs)} documented queries", max(costs, key=lambda cost: cost.seconds)


def week(home: Path) -> Costs:
    """The features must come out as the whole build of the same files made them."""
    _, season = write_questions(home / WAREHOUSE, home)
    whole = _fingerprint(home)
    with reading(home / WAREHOUSE) as connection:
        [files] = watchlist(connection, home / WAREHOUSE).present
    with without_the_last_week(files, season) as count:
        measure(["courtcast", "retrain"], home)
    assert _fingerprint(home) != whole, "Withholding a week changed nothing."
    cost = measure(["courtcast", "retrain"], home) + measure(["courtcast", "predict", "--fixtures", "week.csv"], home)
    assert _fingerprint(home) == whole, "The refresh differs from the whole build."
    yield f"a week's {count:,} rows to new forecasts", cost


def plain_dbt(home: Path) -> Costs:
    paths = {"COURTCAST_WAREHOUSE": home / WAREHOUSE, "DBT_TARGET_PATH": home / "dbt", "DBT_LOG_PATH": home / "dbt"}
    yield "dbt build", measure(["dbt", "build"], PROJECT, {**os.environ, **{k: str(v) for k, v in paths.items()}})


PATHS = {"load": load, "run": run, "ask": ask, "week": week, "own": own_project, "dbt": plain_dbt}


def _start_afresh(home: Path) -> None:
    (home / WAREHOUSE).unlink(missing_ok=True)
    shutil.rmtree(home / ".courtcast", ignore_errors=True)


def _fingerprint(home: Path) -> list[tuple[int, int]]:
    tables = ("features.match_features", "analytics.ratings")
    with reading(home / WAREHOUSE) as connection:
        return [
            connection.sql(f"select count(*), sum(hash(row)) from {table} as row").fetchall()[0] for table in tables
        ]
