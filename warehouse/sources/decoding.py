"""From a file's bytes to its text."""

import codecs
from dataclasses import dataclass

import charset_normalizer

from courtcast.warehouse.errors import CourtcastError


@dataclass(frozen=True)
class Text:
    """`encoding` is None for UTF-8."""

    characters: str
    encoding: str | None = None
    notes: tuple[str, ...] = ()


def decode(content: bytes, stated: str | None, place: str) -> Text:
    """`stated` may cover a folder, so it does not apply to UTF-8, or to UTF-16 with its byte-order mark."""
    text = content.decode("utf-8-sig", errors="replace")
    invalid = text.count("\ufffd") - content.count("\ufffd".encode())
    # TennisMyLife's biographies are UTF-8 with a few stray bytes, which must not cost the other letters.
    is_utf8 = not invalid or len(text) - len(text.encode("ascii", errors="ignore")) >= 2 * invalid
    if is_utf8 and b"\0" not in content[:2]:  # Unaccented UTF-16 passes for UTF-8.
        if not invalid:
            return Text(text)
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        note = f"{place} is UTF-8 but for {invalid:,} of its letters, the first on line {line}, which read as \ufffd."
        return Text(text, notes=(note,))
    if stated and not content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            return Text(content.decode(stated), stated)
        except UnicodeError as error:
            raise CourtcastError(f"{place} is not in the encoding {stated}. Pass another --encoding.") from error
    # Tables of codes and numbers look like noise to the library, so its noise threshold is lifted.
    if (best := charset_normalizer.from_bytes(content, threshold=100).best()) is None:
        return Text("")
    encoding = codecs.lookup(best.encoding).name
    note = (
        f"{place} is not UTF-8, and was read in the encoding {encoding}. If names look wrong, pass --encoding: "
        "cp1252 is Western European, cp1250 Central European and cp1251 Cyrillic."
    )
    return Text(str(best), encoding, () if best.bom else (note,))
