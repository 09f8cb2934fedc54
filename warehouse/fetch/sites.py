"""The two sites, their terms, and the files that they offer."""

from dataclasses import dataclass
from datetime import date

from courtcast.warehouse.settings import FetchSettings

FIRST_VALUEBETENNIS_SEASON = 2021
FIRST_OPEN_SEASON = 1968


@dataclass(frozen=True)
class Site:
    name: str
    folder: str
    base_url: str
    credit: str
    files: tuple[str, ...]


def may_be_unpublished(name: str, today: date) -> bool:
    """A season's file opens at some time between the December before and the end of January."""
    return str(today.year + 1) in name or (str(today.year) in name and today.month == 1)


def sites(settings: FetchSettings, this_year: int) -> tuple[Site, Site]:
    # A file that does not exist is simply passed over.
    years = range(max(settings.since, FIRST_OPEN_SEASON), this_year + 2)
    patterns = ("{}.csv", "{}_challenger.csv", "{}_wta.csv", "atp_quali/{}_atp_quali.csv")
    return (
        Site(
            name="TennisMyLife",
            folder="tml",
            base_url=settings.tml_url,
            credit="Results by TennisMyLife (stats.tennismylife.org). Non-commercial use; do not redistribute.",
            files=(
                "ATP_Database.csv",
                *(f"{prefix}ongoing_tourneys.csv" for prefix in ("", "challenger_", "wta_")),
                *(pattern.format(year) for year in years for pattern in patterns),
            ),
        ),
        Site(
            name="Valuebetennis",
            folder="valuebetennis",
            base_url=settings.valuebetennis_url,
            credit="Results and odds by Valuebetennis (valuebetennis.com), under CC BY 4.0: credit it when you share.",
            files=tuple(f"valuebetennis-matchs-{year}.csv" for year in years if year >= FIRST_VALUEBETENNIS_SEASON),
        ),
    )
