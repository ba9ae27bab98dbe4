"""The report that an import prints. The totals come last, where a long list leaves them in view."""

from collections import Counter
from collections.abc import Iterator

from casino.accounts.importing.plan import LONGEST_LOGIN, Plan, Reason
from casino.logd.dumps import FOR_GOOD, Account


def summary(plan: Plan, *, dry_run: bool) -> Iterator[str]:
    without_password = [account for account in plan.newcomers if not account.password_hash]
    remarks = [(account, "has no password; an admin can set one") for account in without_password]
    banned = [(account, account.ban_ends) for account in plan.newcomers if account.ban_ends]
    remarks += [
        (account, "is banned " + ("for good" if end == FOR_GOOD else f"until {end:%Y-%m-%d %H:%M}"))
        for account, end in banned
    ]
    remarks += [
        (account, f"is skipped: {reason.value}")
        for account, reason in plan.skipped
        # List these only beside newcomers, where one may be another server's namesake.
        if reason is not Reason.IMPORTED_BEFORE or plan.newcomers
    ]
    for account, remark in sorted(remarks, key=lambda pair: pair[0].line):
        yield f"line {account.line}: {_named(account)} {remark}"

    imported, skipped = ("Would import", "Would skip") if dry_run else ("Imported", "Skipped")
    yield f"{imported} {_players(len(plan.newcomers))} with {plan.gold:,} gold."
    if locked := sum(account.locked for account in plan.newcomers):
        yield f"  {locked:,} locked, as on the old server"
    if banned:
        yield f"  {len(banned):,} banned"
    if without_password:
        yield f"  {len(without_password):,} without a password"
    yield f"{skipped} {_players(len(plan.skipped))}."
    for reason, count in Counter(reason for _, reason in plan.skipped).most_common():
        yield f"  {count:,}: {reason.value}"
    if plan.mends:
        mended = "Would mend" if dry_run else "Mended"
        yield f"{mended} the passwords of {_players(len(plan.mends))}, for edition {plan.edition}."
    if dry_run:
        # A dump may declare a wrong charset that every name fits. Only a person can tell.
        if accented := [one.login[:30] for one in plan.newcomers if not one.login.isascii()]:
            yield f"If these are garbled, use --charset: {', '.join(map(repr, accented[:20]))}"
        yield "This was a dry run: nothing was written."


def _named(account: Account) -> str:
    """Name an account by its id and its login, quoted so that it cannot steer the terminal."""
    quoted = repr(account.login[:LONGEST_LOGIN])
    return f"{quoted} (acctid {account.acctid})" if account.acctid else quoted


def _players(count: int) -> str:
    return "1 player" if count == 1 else f"{count:,} players"
