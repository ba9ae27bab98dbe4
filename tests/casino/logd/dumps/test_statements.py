import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from casino.logd.dumps import DumpError, statements
from casino.logd.dumps.statements import MAX_STATEMENT_BYTES, split_statements

SCRIPT = b"""/*M!999999\\- enable the sandbox mode */
-- it's a comment; really
SET a = 'x;\\'y''z\\\\', `b;'` = "c;'" -- don't;
  , d = 1--1 / 2 /* ; ' */ # ; '
;;
DELIMITER //
/*!50003 CREATE TRIGGER t BEGIN SET e = '*/ //'; INSERT INTO f VALUES (1/2); END */ //
DELIMITER ;
COMMIT;"""
EXPECTED = [
    (b"/*M!999999\\- enable the sandbox mode ", 1),
    (b"-- it's a comment; really", 2),
    (SCRIPT[SCRIPT.index(b"SET a") : SCRIPT.index(b";;")], 3),
    (SCRIPT[SCRIPT.index(b"/*!50003") : SCRIPT.rindex(b"//")], 7),
    (b"COMMIT", 9),
]


def test_delimiters_in_strings_names_comments_and_routines_end_nothing():
    assert list(split_statements([SCRIPT])) == EXPECTED


@settings(derandomize=True, deadline=None)
@given(st.sets(st.integers(0, len(SCRIPT)), min_size=1))
def test_it_does_not_matter_where_the_chunks_end(cuts):
    edges = [0, *sorted(cuts), len(SCRIPT)]

    chunks = [SCRIPT[start:end] for start, end in itertools.pairwise(edges)]

    assert list(split_statements(chunks)) == EXPECTED


def test_a_file_may_come_byte_by_byte():
    assert list(split_statements(bytes([byte]) for byte in SCRIPT)) == EXPECTED


@pytest.mark.parametrize("ending", [b"'a\nb", b"'a'\n+ 1", b"`a\nb", b"/* a\nb", b"'a\n\\"])
def test_an_open_statement_is_refused_with_its_first_and_last_line(ending):
    with pytest.raises(DumpError, match=r"^line 2: the file is cut off.* on line 3$"):
        list(split_statements([b"COMMIT;\nSET x = " + ending]))


@pytest.mark.parametrize("start", [b"INSERT INTO t VALUES ('", b"INSERT ", b"-- ", b"/* "])
def test_an_endless_statement_is_refused_as_soon_as_it_passes_the_limit(start):
    megabyte = b"x" * 2**20
    sent = itertools.count()
    chunks = itertools.chain([b"COMMIT;\n" + start], (megabyte for _ in sent))

    with pytest.raises(DumpError, match=r"^line 2: .* limit of 32 MB; .*--skip-extended-insert"):
        list(split_statements(chunks))

    assert next(sent) <= MAX_STATEMENT_BYTES // len(megabyte) + 1


def test_a_statement_may_be_exactly_as_long_as_the_limit(monkeypatch):
    monkeypatch.setattr(statements, "MAX_STATEMENT_BYTES", 100)
    longest = b"SET ".ljust(100, b"x")

    assert list(split_statements([longest + b";"])) == [(longest, 1)]
    with pytest.raises(DumpError, match="larger than the limit"):
        list(split_statements([longest + b"x;"]))
