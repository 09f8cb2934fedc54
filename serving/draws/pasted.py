"""Finding a draw's places among the lines of a list, or of a web page that was copied whole."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from courtcast.serving.draws.entries import Entry, Kind, is_country, parse_entry
from courtcast.warehouse.sources.headers import PADDING

log = logging.getLogger("courtcast")

_VERSUS = re.compile(r"\s(?:vs\.?|v)\s")
_COMMENT = re.compile(r"#(?!\d{1,3}\b)")
_DASH = re.compile("[-\u2013\u2014]")
_NUMBERED = re.compile(r"\d{1,3}[.)\s]")
_ROUND = re.compile(
    r"(?i)(round of \d+|(first|second|third|fourth|\d(st|nd|rd|th)) round|round \d|r\d+"
    r"|(quarter|semi)[ -]?finals?|finals?)"
)
_FURNITURE = re.compile(
    r"(?i)h2h|stats|head[ -]to[ -]head|match (stats|details)|vs\.?|v|(top|bottom) half|section \d+|\w+ quarter"
    r"|((mens?|men's|womens?|women's) )?singles|main draw|draw|seed|players?|country|walkover|retired|w/o|ret\.?"
)
_TAG_ALONE = re.compile(r"(?i)[\[(]?(?:\d+/)?(WC|PR|SE|ALT)[\])]?|[\[(](Q|LL)[\])]")


def listed_entries(lines: Sequence[str]) -> list[Entry]:
    """Where a line could be a place or not, the reading that makes a whole draw is taken."""
    numbered = [(number, line.strip(PADDING)) for number, line in enumerate(lines, 1)]
    kept = _first_round([(number, line) for number, line in numbered if line and not _COMMENT.match(line)])
    readings = [
        _entries(kept, has_dashes_for_byes, has_tags_apart)
        for has_dashes_for_byes, has_tags_apart in ((True, False), (False, False), (False, True), (True, True))
    ]
    # A note above a numbered list has no number.
    with_number = {number for number, line in kept if _NUMBERED.match(line)}
    if 2 * len(with_number) > len(readings[0]):
        readings.append([entry for entry in readings[0] if entry.line in with_number or entry.kind != Kind.PLAYER])
    whole = next((entries for entries in readings if is_whole(entries)), readings[0])
    if whole is readings[-1] and len(readings) == 5:
        _tell([entry for entry in readings[0] if entry not in whole])
    return whole


def without_notes(entries: Sequence[Entry], could_be_a_player: Callable[[str], bool]) -> Sequence[Entry]:
    """Titles and notes go only if that makes the draw whole: those at its ends first, since a debutant is no note."""
    if is_whole(entries):
        return entries
    is_note = [entry.kind == Kind.PLAYER and not could_be_a_player(entry.name) for entry in entries]
    if all(is_note):
        return entries
    start, end = is_note.index(False), len(entries) - is_note[::-1].index(False)
    inner = [entry for entry, note in zip(entries, is_note, strict=True) if not note]
    for kept in (entries[start:end], inner):
        if is_whole(kept):
            _tell([entry for entry in entries if entry not in kept])
            return kept
    return entries


def is_whole(entries: Sequence[Entry]) -> bool:
    byes = [entry.kind == Kind.BYE for entry in entries]
    return len(entries).bit_count() == 1 and not any(map(all, zip(byes[::2], byes[1::2], strict=False)))


def _first_round(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A page that goes round by round repeats the names under the next heading."""
    first, names_seen = None, 0
    for at, (_, line) in enumerate(lines):
        if heading := _ROUND.fullmatch(line.strip(": ")):
            if first and names_seen >= 2 and heading[0].lower() != first:
                return lines[:at]
            first, names_seen = heading[0].lower(), 0 if names_seen < 2 else names_seen
        elif first:
            names_seen += 1
    return lines


def _entries(lines: list[tuple[int, str]], has_dashes_for_byes: bool, has_tags_apart: bool) -> list[Entry]:
    entries: list[Entry] = []
    for number, line in lines:
        tag = _TAG_ALONE.fullmatch(line)
        if tag and (tag[1] or has_tags_apart):
            if entries and entries[-1].kind == Kind.PLAYER:
                entries[-1] = replace(entries[-1], tag=(tag[1] or tag[2]).upper())
        elif _DASH.fullmatch(line.strip(',;"')):
            entries += [Entry(number, Kind.BYE, "Bye")] * has_dashes_for_byes
        elif not _is_furniture(line):
            entries += [parse_entry(number, text) for text in _VERSUS.split(line)]
    return entries


def _is_furniture(line: str) -> bool:
    """Scores, seeds, countries and headings on lines of their own."""
    bare = line.strip(PADDING + ':,;|"[]()')
    if not re.search(r"[^\W\d_]", bare):
        return not re.fullmatch("\\d+[.)]?\\s+[-\u2013\u2014]", bare)
    is_code = bool(re.fullmatch("[A-Z]{3}", bare)) and bare not in ("BYE", "TBD", "TBA", "TBC")
    return is_code or is_country(bare) or not _FURNITURE.sub("", _ROUND.sub("", bare)).strip()


def _tell(notes: Sequence[Entry]) -> None:
    for note in notes:
        log.info('Line %d is taken for a note, not a player: "%s".', note.line, note.name)
