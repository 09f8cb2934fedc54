"""Whether a file writes 03/04/2024 day first or month first."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from courtcast.warehouse.errors import CourtcastError

_WORDS = {"dmy": "day-first", "mdy": "month-first"}
_OTHER = {"dmy": "mdy", "mdy": "dmy"}
_YEAR_LAST = r"^(\d{1,2}) ?[/.-] ?(\d{1,2}) ?[/.-] ?(?:\d{4}|\d{2})(?:\D|$)"
_OPTION = "--dates day-first or --dates month-first"


@dataclass(frozen=True)
class DateEvidence:
    """A table's dates that end with the year. `rows` counts them by kind: 'dmy', 'mdy', 'ambiguous' or 'nothing'."""

    rows: Counter[str] = field(default_factory=Counter)
    examples: dict[str, str] = field(default_factory=dict)
    values: set[str] = field(default_factory=set)
    looks_half_converted: bool = False

    @property
    def needs_order(self) -> bool:
        return bool(self.rows.keys() - {"nothing"})

    @property
    def proved_order(self) -> str | None:
        """The order of a file that one odd row cannot account for."""
        for order, other in _OTHER.items():
            is_alone = self.rows[order] == 1 and self.rows["ambiguous"] > 0
            if self.rows[order] > 10 * self.rows[other] and not is_alone:
                return order
        return None


def date_evidence(lines: pa.ChunkedArray, columns: Sequence[pa.ChunkedArray]) -> DateEvidence:
    evidence = DateEvidence(looks_half_converted=any(map(_looks_half_converted, columns)))
    for column in columns:
        counts = pc.value_counts(column)
        for found in counts.filter(pc.match_substring_regex(counts.field("values"), _YEAR_LAST)).to_pylist():
            value, kind = found["values"], _what_it_proves(found["values"])
            evidence.values.add(value)
            evidence.rows[kind] += found["counts"]
            if kind not in evidence.examples:
                evidence.examples[kind] = f"line {lines[pc.index(column, value).as_py()]} has '{value}'"
    return evidence


def decide_date_order(dates: DateEvidence, stated: str | None, usual: str | None, place: str) -> str | None:
    """'dmy', 'mdy', or None if no date needs an order. `usual` is that of an earlier version, or of the siblings."""
    if not dates.needs_order:
        return None
    proved = dates.proved_order
    # One option covers a whole folder. In a file that is all in the other order, most dates show it.
    if stated:
        return proved if proved and 2 * dates.rows[proved] >= dates.rows["ambiguous"] else stated
    if order := proved or usual:
        return order
    for order, other in _OTHER.items():
        if dates.rows[order] >= max(2 * dates.rows[other], 1):
            return order
    if dates.rows["dmy"]:
        raise CourtcastError(
            f"{place}: {dates.examples['dmy']}, which is day first, but {dates.examples['mdy']}, which is month "
            f"first. Correct the dates, or pass {_OPTION} to reject the rows that do not fit."
        )
    raise CourtcastError(
        f"{place}: {dates.examples['ambiguous']}, and no date in the file shows whether the day or the month "
        f"comes first. Pass {_OPTION}."
    )


def keeps_dates(dates: DateEvidence, earlier: Sequence[str], is_stated: bool) -> bool:
    """Whether a new version still has the dates of one whose order was certain, as they were written."""
    typed = {value for value in earlier if re.match(_YEAR_LAST, value)}
    is_certain = is_stated or any(_what_it_proves(value) in _OTHER for value in typed)
    return is_certain and len(typed & dates.values) > 0.7 * len(typed)


def date_notes(dates: DateEvidence, order: str | None, stated: str | None, place: str) -> list[str]:
    if order is None:
        return []
    notes = []
    other = _OTHER[order]
    if stated and order != stated:
        notes.append(f"{place}: its dates can only be {_WORDS[order]}, and were read so.")
    if dates.rows[other]:
        notes.append(
            f"{place} was read {_WORDS[order]}, which {dates.rows[other]:,} of its dates cannot be "
            f"({dates.examples[other]}). Correct them or, if the whole file is so, pass --dates {_WORDS[other]}."
        )
    elif not (stated or dates.rows[order]):
        notes.append(f"{place} does not show its date order, and was read {_WORDS[order]} like the files before it.")
    if dates.looks_half_converted:
        notes.append(
            f"{place}: only dates with a day up to 12 are written year first. A spreadsheet may have "
            "exchanged their day and month; check them against the original."
        )
    return notes


def _looks_half_converted(dates: pa.ChunkedArray) -> bool:
    """A spreadsheet set to the other order converts, wrongly, only the dates with a day up to 12."""
    values = pc.unique(dates).drop_null()
    typed = set(map(_what_it_proves, values.filter(pc.match_substring_regex(values, _YEAR_LAST)).to_pylist()))
    if typed not in ({"dmy"}, {"mdy"}):
        return False
    converted = [parts for value in values.to_pylist() if (parts := re.match(r"\d{4}-(\d\d)-(\d\d)", value))]
    return all(int(parts[2]) <= 12 for parts in converted) and any(p[1] != p[2] for p in converted)


def _what_it_proves(value: str) -> str:
    first, second = (int(number) for number in re.findall(r"\d+", value)[:2])
    if first == second or min(first, second) not in range(1, 13) or max(first, second) > 31:
        return "nothing"
    if first > 12:
        return "dmy"
    return "mdy" if second > 12 else "ambiguous"
