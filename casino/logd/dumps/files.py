"""Turns a file into chunks of SQL, whatever it is packed in."""

import codecs
import gzip
import lzma
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from io import BufferedReader
from pathlib import Path
from typing import cast

from casino.logd.dumps.errors import DumpError

CHUNK_BYTES = 256 * 1024
MAX_SQL_BYTES = 2048 * 2**20
# Real dumps pack to a tenth or so. Below the second figure, any ratio will do.
MAX_PACKING_RATIO, ALWAYS_ALLOWED_BYTES = 200, 64 * 2**20
# A web server may pack phpMyAdmin's gzip export a second time.
GZIP_LAYERS = 2
UNSUPPORTED_PACKING = {
    "bzip2": (0, b"BZh"),
    "xz": (0, b"\xfd7zXZ"),
    "zstd": (0, b"\x28\xb5\x2f\xfd"),
    "7-Zip": (0, b"7z\xbc\xaf"),
    "RAR": (0, b"Rar!"),
    "tar": (257, b"ustar"),
}
# What reading and unpacking raise for a damaged file.
READ_ERRORS = (OSError, EOFError, UnicodeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)

Progress = Callable[[int, int], None]


def read_chunks(
    path: Path, progress: Progress | None = None, codec: str | None = None
) -> Iterator[bytes]:
    """Yield the SQL in a file, telling `progress` how many of the file's bytes are read."""
    limit = MAX_SQL_BYTES
    if size := path.stat().st_size:  # zero for a pipe, which can be read only once
        limit = min(limit, max(size * MAX_PACKING_RATIO, ALWAYS_ALLOWED_BYTES))
        # Unpacking alone is quick, so a first pass finds a file that is too large within seconds.
        with suppress(*READ_ERRORS):  # the second pass names the line
            deque(_limited(_chunks(path, None, codec), limit), maxlen=0)
    yield from _limited(_chunks(path, progress, codec), limit)


def _limited(chunks: Iterator[bytes], limit: int) -> Iterator[bytes]:
    total = 0
    for chunk in chunks:
        if (total := total + len(chunk)) > limit:
            raise DumpError(
                f"the SQL is larger than the limit of {limit >> 20:,} MB for a file of this size; "
                "dump only the tables accounts and bans, and name the unpacked file"
            )
        yield chunk


def _chunks(path: Path, progress: Progress | None, codec: str | None) -> Iterator[bytes]:
    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        size = path.stat().st_size
        stream = _unpacked(file, stack)
        chunks: Iterator[bytes] = iter(lambda: stream.read1(CHUNK_BYTES), b"")
        if stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            if codec not in (None, "utf-8"):
                raise DumpError(f"the file is UTF-16, not {codec}; leave out --charset")
            # PowerShell's `>` writes UTF-16. So can phpMyAdmin, with a BOM before every row.
            texts = codecs.iterdecode(chunks, "utf-16")
            chunks = (text.replace("\ufeff", "").encode() for text in texts)
        for chunk in chunks:
            if progress and size:
                progress(file.tell(), size)
            yield chunk


def _unpacked(stream: BufferedReader, stack: ExitStack) -> BufferedReader:
    # The first bytes decide, since browsers unpack downloads without renaming them.
    if stream.peek(2).startswith(b"PK"):
        stream = _dump_in_zip(stream, stack)
    for _ in range(GZIP_LAYERS):
        if stream.peek(2).startswith(b"\x1f\x8b"):
            unpacking = gzip.GzipFile(fileobj=stream, mode="rb")
            stream = cast(BufferedReader, stack.enter_context(unpacking))
    start = stream.peek(512)
    for packing, (offset, signature) in UNSUPPORTED_PACKING.items():
        if start.startswith(signature, offset):
            raise DumpError(f"the file is packed with {packing}; unpack it and name the SQL file")
    return stream


def _dump_in_zip(file: BufferedReader, stack: ExitStack) -> BufferedReader:
    try:
        archive = stack.enter_context(zipfile.ZipFile(file))
        return cast(BufferedReader, stack.enter_context(archive.open(_only_dump(archive))))
    except zipfile.BadZipFile as error:
        raise DumpError("the zip archive is cut off or damaged") from error
    except RuntimeError as error:  # a password, or a compression method that Python lacks
        raise DumpError(f"the zip archive cannot be opened ({error}); unpack it first") from error


def _only_dump(archive: zipfile.ZipFile) -> str:
    names = [name for name in archive.namelist() if not name.endswith("/")]
    names = [name for name in names if not name.startswith("__MACOSX/")]
    dumps = [name for name in names if name.lower().endswith((".sql", ".sql.gz"))] or names
    if len(dumps) != 1:
        raise DumpError(
            f"the zip archive must hold one SQL file, but it holds {dumps[:10] or 'none'}; "
            "unpack it and name the file with the accounts"
        )
    return dumps[0]
