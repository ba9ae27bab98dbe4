import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Yield an empty, private temporary file. On Windows, `tempfile` hangs if it may not write."""
    scratch = folder / f".draft-{secrets.token_hex(8)}"
    scratch.mkdir(mode=0o700)
    try:
        (scratch / "draft").touch(mode=0o600)
        yield scratch / "draft"
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
