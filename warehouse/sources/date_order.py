"""Whether a file writes 03/04/2024 day first or month first. It is proved or stated, never guessed."""

import re
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from warehouse.errors import CourtcastError

DATE_ORDERS = {"dmy": "day first", "mdy": "month first"}

_YEAR_LAST = r"^(\d{1,2}) ?[/.-] ?(\d{1,2}) ?[/.-] ?(?:\d{4}|\d{2})(?:\D|$)"
_OPTION = "--dates day-first or --dates month-first"


def decide_date_order(rows: pa.Table, columns: Sequence[str], stated: str | None, place: str) -> str | None:
    """'dmy', 'mdy', or None if no date needs an order.

    What the values prove outranks `stated`, since one option covers every file of a folder.
    """
    examples: dict[str, str] = {}
    for column in columns:
        values = pc.unique(rows[column])
        for value in values.filter(pc.match_substring_regex(values, _YEAR_LAST)).to_pylist():
            examples.setdefault(_what_it_proves(value), value)

    def example(kind: str) -> str:
        value = examples[kind]
        line = min(
            rows["line"][index].as_py() for column in columns if (index := pc.index(rows[column], value).as_py()) >= 0
        )
        return f"line {line} has '{value}'"

    proved = [order for order in DATE_ORDERS if order in examples]
    if not examples:
        return None
    if len(proved) == 1:
        return proved[0]
    if stated:
        return stated
    if proved:
        raise CourtcastError(
            f"{place}: {example('dmy')}, which is day first, but {example('mdy')}, which is month first. "
            f"Correct the dates, or pass {_OPTION} to reject the rows that do not fit."
        )
    if "ambiguous" in examples:
        raise CourtcastError(
            f"{place}: {example('ambiguous')}, and no date in the file shows whether the day or the month "
            f"comes first. Pass {_OPTION}."
        )
    return "dmy"  # Only dates such as 05/05/2024, which read the same either way.


def looks_half_converted(dates: pa.ChunkedArray) -> bool:
    """A spreadsheet set to the other order converts, wrongly, only the dates with a day up to 12."""
    values = pc.unique(dates).drop_null().to_pylist()
    typed = {_what_it_proves(value) for value in values if re.match(_YEAR_LAST, value)}
    if typed not in ({"dmy"}, {"mdy"}):
        return False
    converted = [parts for value in values if (parts := re.match(r"\d{4}-(\d\d)-(\d\d)", value))]
    return all(int(parts[2]) <= 12 for parts in converted) and any(p[1] != p[2] for p in converted)


def _what_it_proves(value: str) -> str:
    first, second = (int(number) for number in re.findall(r"\d+", value)[:2])
    if first == second or min(first, second) not in range(1, 13) or max(first, second) > 31:
        return "nothing"
    if first > 12:
        return "dmy"
    return "mdy" if second > 12 else "ambiguous"
