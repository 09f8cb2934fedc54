"""Which demo to simulate."""

from dataclasses import dataclass

from courtcast.demo.simulation.tour import TOURS
from courtcast.warehouse.errors import CourtcastError


@dataclass(frozen=True)
class DemoSettings:
    """Each tour plays about `1560 * size` matches a season: 25,000 in all by default.

    `DemoSettings(first_season=2021, size=0.25)` has about 3,000 matches, and `size=60` about 1.5 million.
    """

    seed: int = 1
    first_season: int = 2017
    last_season: int = 2024
    tours: tuple[str, ...] = TOURS
    size: float = 1.0

    def __post_init__(self) -> None:
        if not self.tours or not set(self.tours) <= set(TOURS):
            raise CourtcastError(f"The demo's tours must be among {', '.join(TOURS)}, not {self.tours!r}.")
        if self.first_season > self.last_season:
            raise CourtcastError(
                f"The demo's first season ({self.first_season}) is after its last ({self.last_season})."
            )
        if self.size <= 0:
            raise CourtcastError(f"The demo's size must be above 0, not {self.size}.")
        if self.seed < 0:
            raise CourtcastError(f"The demo's seed must be 0 or more, not {self.seed}.")
