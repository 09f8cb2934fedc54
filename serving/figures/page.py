"""What every figure shares: a file, a title, and a label on simulated data."""

import io
import math
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#777777"
SIMULATED = "SIMULATED DATA: invented players"
_MOST_COLUMNS = 3


class NotebookFigure(Figure):
    """Jupyter shows a plain Figure only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        self.savefig(image := io.BytesIO(), format="png")
        return image.getvalue()


@dataclass(frozen=True)
class Page:
    path: Path | None
    title: str
    is_simulated: bool
    drawn: list[Figure] = field(default_factory=list, compare=False)

    @contextmanager
    def panels(self, count: int = 1, size: tuple[float, float] = (4.4, 3.4)) -> Iterator[list[Axes]]:
        """Axes to draw on, each `size` inches. On leaving, the figure joins `drawn` and is written to any `path`."""
        columns = 2 if count == 4 else min(count, _MOST_COLUMNS)
        rows = math.ceil(count / columns)
        width = max(size[0] * columns, 6)
        # Names come from users' files, and a dollar sign in one must not start a formula.
        with matplotlib.rc_context({"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False}):
            # A bare Figure needs no display, unlike pyplot.
            figure = NotebookFigure((width, size[1] * rows + 0.8), layout="constrained")
            figure.suptitle(textwrap.fill(self.title, int(width * 10)))
            if self.is_simulated:
                figure.supxlabel(SIMULATED, color=ORANGE, fontsize="medium", fontweight="bold")
            yield [figure.add_subplot(rows, columns, index + 1) for index in range(count)]
            self.drawn.append(figure)
            if self.path is not None:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                figure.savefig(self.path, dpi=110, metadata={"Comment": SIMULATED if self.is_simulated else None})
