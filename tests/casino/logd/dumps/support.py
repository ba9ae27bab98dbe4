from dataclasses import replace
from pathlib import Path

from casino.logd.dumps import read_accounts

SAMPLES = Path(__file__).parent / "samples"
CREATE = b"CREATE TABLE accounts (login text, password text, gold int);\n"
INSERT = b"INSERT INTO accounts VALUES ('Alrik','',5);\n"


def without_lines(accounts):
    return [replace(account, line=0) for account in accounts]


def sample_accounts():
    """The six players that every sample holds. test_samples.py spells them out."""
    return without_lines(read_accounts(SAMPLES / "097-latin1.sql"))
