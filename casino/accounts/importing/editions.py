"""Refuses a wrong --edition, under which nobody could log in."""

from django.contrib.auth.password_validation import CommonPasswordValidator

from casino.logd import passwords
from casino.logd.dumps import Account, DumpError
from casino.logd.passwords import Edition

WAY_OUT = "replace that password in the dump with '' to import the player without one"


def check_hashes(accounts: list[Account], edition: Edition) -> None:
    """Raise DumpError if the hashes are of another edition. An empty password passes."""
    hashed = [account for account in accounts if account.password_hash]
    _check_forms(hashed, edition)
    _check_md5_rounds(hashed, edition)


def _check_forms(accounts: list[Account], edition: Edition) -> None:
    if not (misfits := _misfits(accounts, edition)):
        return
    if fitting := [other for other in Edition if not _misfits(accounts, other)]:
        advice = f"all of them fit --edition {' or '.join(fitting)}"
    else:
        advice = f"check --edition, or {WAY_OUT}"
    first = misfits[0]
    raise DumpError(
        f"the password of {first.login[:50]!r} is {_described(first.password_hash)}, "
        f"which edition {edition} cannot have stored "
        f"({len(misfits):,} of {len(accounts):,} passwords do not fit); {advice}",
        first.line,
    )


def _misfits(accounts: list[Account], edition: Edition) -> list[Account]:
    return [a for a in accounts if not passwords.hasher_for(a.password_hash, edition)]


def _described(old_hash: str) -> str:
    """Name the kind of hash, but never its value: the oldest servers kept passwords in clear."""
    if passwords.MD5.fullmatch(old_hash):
        return "an MD5 hash"
    if passwords.BCRYPT.fullmatch(old_hash):
        return "a bcrypt hash"
    return f"of an unknown form, {len(old_hash)} characters long"


def _check_md5_rounds(accounts: list[Account], edition: Edition) -> None:
    """Tell single from double MD5 by looking for the hashes of common passwords."""
    once = {passwords.md5(word.encode()) for word in CommonPasswordValidator().passwords}
    twice = set(map(passwords.md5, once))
    ours, theirs = (once, twice) if edition is Edition.V097 else (twice, once)

    def made_by(hashes: set[bytes]) -> list[Account]:
        return [account for account in accounts if account.password_hash.lower().encode() in hashes]

    if (misfits := made_by(theirs)) and not made_by(ours):
        rounds, fitting = ("twice", "1.x or nb") if theirs is twice else ("once", "0.9.7")
        raise DumpError(
            f"the password here is hashed {rounds} with MD5, which edition {edition} never does; "
            f"try --edition {fitting}, or {WAY_OUT}",
            misfits[0].line,
        )
