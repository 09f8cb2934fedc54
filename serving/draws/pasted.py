"""Finding a draw's places among the lines of a list, or of a web page that was copied whole."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from courtcast.modeling.draws.bracket import MOST_PLACES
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


def listed_entries(lines: Sequence[str], may_be_a_player: Callable[[str], bool]) -> list[Entry]:
    """Where a line could be a place or not, the reading is taken that makes the largest whole draw of known players."""
    numbered = [(number, line.strip(PADDING)) for number, line in enumerate(lines, 1)]
    kept = _first_round([(number, line) for number, line in numbered if line and not _COMMENT.match(line)])
    readings = [
        _entries(kept, has_dashes_for_byes, has_tags_apart)
        for has_dashes_for_byes, has_tags_apart in ((True, False), (False, False), (False, True), (True, True))
    ]
    if min(map(len, readings)) > 2 * MOST_PLACES:
        return readings[0]
    names = {entry.name for entries in readings for entry in entries if entry.kind == Kind.PLAYER}
    strangers = {name for name in names if not may_be_a_player(name)}
    with_number = {number for number, line in kept if _NUMBERED.match(line)}
    whole = [
        (entries, places)
        for entries in readings
        for places in _without_notes(entries, strangers, with_number)
        if _is_whole(places)
    ]
    if not whole:
        return readings[0]
    entries, places = min(whole, key=lambda pair: (-len(pair[1]), sum(one.name in strangers for one in pair[1])))
    for note in (entry for entry in entries if entry not in places):
        log.info('Line %d is taken for a note, not a player: "%s".', note.line, note.name)
    return places


def _without_notes(entries: list[Entry], strangers: set[str], with_number: set[int]) -> Iterator[list[Entry]]:
    """The list as it is, and then less what may be a title or a note. Among the players, a stranger is a debutant."""
    yield entries
    if 2 * len(with_number) > len(entries):
        yield [entry for entry in entries if entry.line in with_number or entry.kind != Kind.PLAYER]
    if known := [at for at, entry in enumerate(entries) if entry.name not in strangers]:
        between = entries[known[0] : known[-1] + 1]
        yield between
        for some in (entries, between):
            yield [entry for entry in some if entry.name not in strangers or not _is_prose(entry.name)]


def _is_prose(text: str) -> bool:
    return len(text.split()) > 4 or ":" in text or any(letter.isdigit() for letter in text)


def _is_whole(entries: Sequence[Entry]) -> bool:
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
