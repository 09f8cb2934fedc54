"""A file's bytes and their hash, within the size limits."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.sources import limits

_GZIP_SIGNATURE = b"\x1f\x8b"


class DamagedFileError(CourtcastError):
    """Nothing shows what the file holds, so in a folder it is skipped unless it was loaded before."""


def sha256_of(path: Path) -> str:
    with _opened(path) as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def unpacked_bytes(path: Path) -> bytes:
    with _opened(path) as stream:
        if not stream.peek(2).startswith(_GZIP_SIGNATURE):
            return stream.read()
        unpacked = io.BytesIO()
        try:
            with gzip.open(stream) as archive:
                while block := archive.read(limits.MEGABYTE):
                    unpacked.write(block)
                    limits.refuse_above(limits.MAX_UNPACKED_BYTES, unpacked.tell(), "bytes unpacked", str(path))
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise DamagedFileError(f"{path} is a damaged gzip file ({error}). Download or copy it again.") from error
        return unpacked.getvalue()


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedReader]:
    try:
        limits.refuse_above(limits.MAX_FILE_BYTES, path.stat().st_size, "bytes", str(path))
        with path.open("rb") as stream:
            yield stream
    except OSError as error:
        raise DamagedFileError(
            f"{path} cannot be read: {error.strerror}. Check the path and its permissions."
        ) from error
