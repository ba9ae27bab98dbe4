"""Reads the accounts in a SQL dump of a LoGD server. The SQL is parsed, never executed.

files → statements → syntax → tables → rows → bans → accounts: each module feeds the next.
"""

from casino.logd.dumps.accounts import Account, read_accounts
from casino.logd.dumps.bans import FOR_GOOD
from casino.logd.dumps.charsets import codec_named
from casino.logd.dumps.errors import DumpError
from casino.logd.dumps.files import Progress

__all__ = ["FOR_GOOD", "Account", "DumpError", "Progress", "codec_named", "read_accounts"]
