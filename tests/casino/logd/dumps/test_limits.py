import gzip

import pytest

from casino.logd.dumps import statements, tables

from .support import CREATE, INSERT


def test_a_small_file_that_unpacks_to_a_huge_one_is_refused_before_it_is_parsed(refusal):
    assert "larger than the limit of 64 MB" in refusal(gzip.compress(b"?" * 2**20) * 65)


@pytest.mark.parametrize("filler", [b";", b"--\n", b"SET a=1;"])
def test_only_so_much_may_stand_beside_the_inserts(filler, read, refusal, monkeypatch):
    monkeypatch.setattr(statements, "MAX_BESIDE_INSERTS", 10)

    assert len(read(CREATE + filler * 9 + INSERT * 20)) == 20
    assert "limit of 10 comments and statements" in refusal(CREATE + filler * 10 + INSERT)


def test_rows_past_the_limit_are_refused_with_their_line(read, refusal, monkeypatch):
    monkeypatch.setattr(tables, "MAX_ROWS", 3)

    assert len(read(CREATE + INSERT * 3)) == 3
    assert "line 5: the dump exceeds the limit of 3 accounts" in refusal(CREATE + INSERT * 4)


@pytest.mark.parametrize(
    "sql",
    [
        CREATE + INSERT.replace(b"Alrik", b"a" * 60_000) * 20,
        b"".join(b"INSERT INTO t%d VALUES (1);" % number for number in range(3000)),
        b"CREATE TABLE t (%s);" % (b"a" * 2**20),
    ],
    ids=["values", "tables", "columns"],
)
def test_only_so_much_is_kept_in_memory(sql, refusal, monkeypatch):
    monkeypatch.setattr(tables, "MAX_KEPT_BYTES", 2**20)

    assert "limit of 1 MB of names and values" in refusal(sql)


def test_one_huge_value_is_refused(refusal):
    assert "limit of 64 KB" in refusal(CREATE + INSERT.replace(b"Alrik", b"a" * 70_000))
