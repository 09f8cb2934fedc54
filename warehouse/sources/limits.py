"""How much one file may hold. Every match since 1968 in a single CSV is 1.5 million rows and 250 MB."""

from courtcast.warehouse.errors import CourtcastError

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE
MAX_UNPACKED_BYTES = 500 * MEGABYTE
MAX_ROWS = 5_000_000
MAX_COLUMNS = 1_000
# The longest real name of a player or an event has about 100. Comparing names takes the square of their length.
MAX_CELL_CHARACTERS = 500
# A sheet is held as a full rectangle, so one stray cell far from the table costs as much as filling it.
MAX_SHEET_CELLS = 20_000_000


def overlong(column: str) -> str:
    return f"{column} is over the limit of {MAX_CELL_CHARACTERS} characters in a cell"


def refuse_above(limit: int, amount: int, unit: str, place: str, fix: str = "Split it up.") -> None:
    if amount > limit:
        raise CourtcastError(f"{place} is over the limit of {limit:,} {unit}. {fix}")
