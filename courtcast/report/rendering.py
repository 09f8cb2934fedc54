"""Putting the page together from `page/`, the charting library and the contents."""

import shlex
from base64 import b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from courtcast.modeling.outlook.measures import MEASURES
from courtcast.report.contents import Contents
from courtcast.report.credits import CREDITS
from courtcast.serving.tables import Table
from courtcast.summaries import FUTURE_WARNING
from courtcast.warehouse.database import utc_now
from courtcast.warehouse.settings import DEMO_WAREHOUSE, Settings

# By this a later report knows that it may replace the file.
SIGNATURE = '<meta name="generator" content="courtcast report">'
_PAGE = Path(__file__).with_name("page")


class Section(NamedTuple):
    """Drawn by `page/sections/<name>.js` if the query of that name has rows, which `command` would give it."""

    name: str
    title: str
    about: str
    command: str


SECTIONS = (
    Section("forecasts", "Forecasts", "Coming matches with fair odds, and the live record.", "predict --fixtures FILE"),
    Section("ratings", "Ratings", "Who is strongest, on which surface, and how sure that is.", "build"),
    Section("leaderboard", "Leaderboard", "How well each model forecast matches that it had not seen.", "backtest"),
    Section("strategies", "Betting", "What staking on stored forecasts would have returned.", "bets"),
    Section("importances", "Explanations", "The features that a model leans on.", "explain"),
    Section("draws", "Draws", "Each player's chance of reaching each round.", "simulate DRAW --surface hard"),
    Section("outlooks", "Outlooks", "A player's coming seasons, with intervals.", "outlook PLAYER"),
)


def render(contents: Contents, warehouse_name: str) -> str:
    tables, now = contents.tables, utc_now()
    filled = [section for section in SECTIONS if tables[section.name].rows]
    drawn = [section.name for section in filled] + (["coverage"] if tables["coverage"].rows else [])
    ours = ["elements.js", "charts.js", *(f"sections/{name}.js" for name in drawn)]
    scripts = [_plotly(), *((_PAGE / name).read_text(encoding="utf-8") for name in ours)] if drawn else []
    rows = {name: _records(table) for name, table in tables.items()}
    return (
        _environment()
        .get_template("report.html")
        .render(
            signature=SIGNATURE,
            script_hashes=[b64encode(sha256(script.encode()).digest()).decode() for script in scripts],
            scripts=scripts,
            style=(_PAGE / "report.css").read_text(encoding="utf-8"),
            data={
                "tables": {name: [table.columns, table.rows] for name, table in tables.items()},
                "today": now.date(),
                "futureWarning": FUTURE_WARNING,
                "measures": {name: [measure.label, measure.is_share] for name, measure in MEASURES.items()},
            },
            rows=rows,
            filled=filled,
            unfilled=[section for section in SECTIONS if section not in filled],
            credits=[CREDITS[row["source"]] for row in rows["sources"] if row["source"] in CREDITS],
            is_simulated=contents.is_simulated,
            is_built=contents.is_built,
            warehouse=warehouse_name,
            warehouse_option=_warehouse_option(warehouse_name),
            now=now,
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_PAGE), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "default": str, "allow_nan": False}
    environment.filters["thousands"] = "{:,}".format
    environment.filters["day"] = lambda day: f"{day.day} {day:%b %Y}"
    return environment


def _plotly() -> str:
    """Read as a file, because only the JavaScript is needed."""
    file = distribution("plotly").locate_file("plotly/package_data/plotly.min.js")
    return Path(str(file)).read_text(encoding="utf-8")


def _records(table: Table) -> list[dict[str, Any]]:
    return [dict(zip(table.columns, row, strict=True)) for row in table.rows]


def _warehouse_option(name: str) -> str:
    """What makes a suggested command act on this warehouse, from its folder."""
    usual = {Path(Settings.warehouse).name: "", DEMO_WAREHOUSE.name: " --demo"}
    return usual.get(name, f" --warehouse {shlex.quote(name)}")
