"""Decides which accounts become players. Nothing here writes."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum

from casino.accounts import ledger, names
from casino.accounts.importing.editions import check_hashes
from casino.accounts.importing.mending import Mend, mends_for
from casino.accounts.models import ImportedAccount, Player
from casino.logd.dumps import Account
from casino.logd.passwords import Edition
from wuerfelkrieg.formats.text import tidy

LONGEST_LOGIN = 100
LONGEST_LOGIN_KEY = 255


class Reason(Enum):
    """Why an account is skipped."""

    IMPORTED_BEFORE = "imported before"
    NAME_TAKEN = "the name is taken"
    NAME_REPEATED = "the name occurs more than once in the dump"
    NAME_UNUSABLE = f"the name is empty, unprintable or longer than {LONGEST_LOGIN} characters"
    TOO_RICH = f"the purse would hold more than {ledger.LARGEST_CORRECTED_PURSE:,} gold"


@dataclass(frozen=True)
class Plan:
    edition: Edition
    newcomers: list[Account]
    skipped: list[tuple[Account, Reason]]
    mends: list[Mend] = field(default_factory=list)

    @property
    def gold(self) -> int:
        return sum(map(purse, self.newcomers))


def make_plan(accounts: list[Account], edition: Edition) -> Plan:
    """Sort accounts into new, skipped and to be mended. Raise DumpError for a wrong edition."""
    check_hashes(accounts, edition)
    plan = sort_out(accounts, edition)
    known = [account for account, reason in plan.skipped if reason is Reason.IMPORTED_BEFORE]
    return replace(plan, mends=mends_for(known, edition))


def sort_out(accounts: list[Account], edition: Edition) -> Plan:
    # Read the names first, so that a parallel import shows as “imported before”, not as “taken”.
    taken = set(Player.objects.values_list("login_key", flat=True))
    imported = set(ImportedAccount.objects.values_list("fingerprint", flat=True))
    occurrences = Counter(names.login_key(account.login) for account in accounts)

    def obstacle(account: Account) -> Reason | None:
        key = names.login_key(account.login)
        if fingerprints(account) & imported:
            return Reason.IMPORTED_BEFORE
        if not _is_usable(tidy(account.login), key):
            return Reason.NAME_UNUSABLE
        if occurrences[key] > 1:  # skip all: none has the better claim
            return Reason.NAME_REPEATED
        if key in taken:
            return Reason.NAME_TAKEN
        if purse(account) > ledger.LARGEST_CORRECTED_PURSE:
            return Reason.TOO_RICH
        return None

    plan = Plan(edition, newcomers=[], skipped=[])
    for account in accounts:
        if reason := obstacle(account):
            plan.skipped.append((account, reason))
        else:
            plan.newcomers.append(account)
    return plan


def purse(account: Account) -> int:
    return max(account.gold + account.gold_in_bank, 0)


def fingerprints(account: Account) -> set[str]:
    """Return the digests that mark an account as imported. They are stored: never change them.

    Each is of the old `acctid` and one way to decode the login, so that a run with another
    --charset does not bring the gold again. The password hash would tell namesakes from two servers
    apart better, but a quick digest of it is as easy to crack as the bare MD5.
    """
    keys = map(names.login_key, [account.login, *account.other_logins])
    return {hashlib.sha256(f"{account.acctid}:{key}".encode()).hexdigest() for key in keys}


def _is_usable(login: str, key: str) -> bool:
    return 0 < len(login) <= LONGEST_LOGIN and len(key) <= LONGEST_LOGIN_KEY and login.isprintable()
