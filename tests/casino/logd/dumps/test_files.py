import bz2
import codecs
import gzip
import io
import os
import tarfile
import zipfile
from pathlib import Path

import pytest

from casino.logd.dumps import DumpError, read_accounts

from .support import SAMPLES, sample_accounts, without_lines

LATIN1 = (SAMPLES / "097-latin1.sql").read_bytes()
TEXT = LATIN1.decode("latin-1")
WARNING = b"mysqldump: [Warning] Using a password on the command line interface can be insecure.\n"


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def tarred(content):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        member = tarfile.TarInfo("logd.sql")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return file.getvalue()


SAVED_AS = {
    "gzip": gzip.compress(LATIN1),
    "gzip twice": gzip.compress(gzip.compress(LATIN1)),
    "gzip in parts": gzip.compress(LATIN1[:2500]) + gzip.compress(LATIN1[2500:]),
    "zip": zipped({"backup": LATIN1}),
    "zip from a Mac": zipped(
        {"a/": "", "a/db.SQL": LATIN1, "__MACOSX/a/._db.SQL": "", "x.txt": ""}
    ),
    "gzip in zip": zipped({"logd.sql.gz": gzip.compress(LATIN1)}),
    "CRLF": LATIN1.replace(b"\n", b"\r\n"),
    "CR": LATIN1.replace(b"\n", b"\r"),
    "UTF-8 that says latin1": TEXT.encode(),
    "UTF-8 with BOM": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "UTF-8 undeclared": TEXT.replace("/*!40101 SET NAMES latin1 */;", "").encode(),
    "with stderr": b"Enter password: " + WARNING + LATIN1,
    "with Ctrl-Z": LATIN1 + b"\x1a",
    "no last line break": LATIN1.rstrip(),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_dump_gives_the_same_accounts_however_it_was_saved(form, read):
    assert without_lines(read(SAVED_AS[form])) == sample_accounts()


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place + 1 :]


def encrypted(archive):
    return flipped(archive, archive.index(b"PK\x01\x02") + 8)


UNREADABLE = {
    "empty": (b"", "the file holds no tables at all"),
    "cut gzip": (SAVED_AS["gzip"][:-300], "the file is cut off or damaged"),
    "gzip with a bad checksum": (flipped(SAVED_AS["gzip"], -6), "CRC check failed"),
    "cut zip": (SAVED_AS["zip"][:-300], "the zip archive is cut off or damaged"),
    "zip with a password": (encrypted(SAVED_AS["zip"]), "password required"),
    "zip of two": (zipped({"a.sql": LATIN1, "b.sql": LATIN1}), "holds ['a.sql', 'b.sql']"),
    "zip of none": (zipped({}), "holds none"),
    "cut UTF-16": (SAVED_AS["UTF-16"][:3001], "the file is cut off or damaged"),
    "bzip2": (bz2.compress(LATIN1), "packed with bzip2; unpack it"),
    "tar.gz": (tarred(LATIN1), "packed with tar; unpack it"),
    "web page": (b"\n<!DOCTYPE html>\n", "line 2: expected SQL, but found '<!DOCTYPE html>'"),
    "binary": (b"\x00\x1b[2J", r"line 1: expected SQL, but found '\x00\x1b[2J'"),
}


@pytest.mark.parametrize("form", UNREADABLE)
def test_an_unreadable_file_is_refused_with_the_cause(form, refusal):
    content, cause = UNREADABLE[form]

    assert cause in refusal(content)


def test_a_cut_gzip_file_is_refused_with_the_line_that_it_reaches(refusal):
    assert refusal(gzip.compress(LATIN1)[:-8]).startswith(f"line {TEXT.count(chr(10)) + 1}: ")


@pytest.mark.parametrize(("name", "cause"), [("nothing.sql", "No such file"), ("", "a directory")])
def test_a_path_that_is_no_file_is_refused(name, cause, tmp_path):
    with pytest.raises(DumpError, match=f"^the file cannot be read: .*{cause}"):
        read_accounts(tmp_path / name)


def test_a_pipe_is_read_without_progress():
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        pipe.write(SAVED_AS["gzip"])
    reports = []

    with os.fdopen(reading):
        accounts = read_accounts(Path(f"/dev/fd/{reading}"), progress=lambda *r: reports.append(r))

    assert (without_lines(accounts), reports) == (sample_accounts(), [])


def test_progress_rises_to_the_size_of_the_file(tmp_path):
    path = tmp_path / "dump.sql"
    size = path.write_bytes(LATIN1 + b" " * 1_000_000)
    reports = []

    read_accounts(path, progress=lambda done, total: reports.append((done, total)))

    assert len(reports) > 2
    assert reports == sorted(reports)
    assert reports[-1] == (size, size)
