"""An import's outcome in words, with the totals last, where a long list leaves them in view."""

from collections import Counter
from collections.abc import Iterator

from casino.accounts.importing.plan import LONGEST_LOGIN, Plan, Reason
from casino.logd.dumps import Account


def summary(plan: Plan, *, dry_run: bool) -> Iterator[str]:
    without_password = [account for account in plan.newcomers if not account.password_hash]
    remarks = [(account, "has no password; an admin can set one") for account in without_password]
    banned = [account for account in plan.newcomers if account.ban]
    remarks += [(account, f"is banned {account.ban}, and comes locked") for account in banned]
    guessed = [account for account in plan.newcomers if account.is_guessed]
    remarks += [
        (
            account,
            f"is a guess at the charset; the display name reads {account.name[:LONGEST_LOGIN]!r}",
        )
        for account in guessed
    ]
    remarks += [
        (account, f"is skipped: {reason.value}")
        for account, reason in plan.skipped
        # A mere repeat would name everyone. Among newcomers, it may be another server's namesake.
        if reason is not Reason.IMPORTED_BEFORE or plan.newcomers
    ]
    for account, remark in sorted(remarks, key=lambda pair: pair[0].line):
        yield f"line {account.line}: {_named(account)} {remark}"

    imported, skipped = ("Would import", "Would skip") if dry_run else ("Imported", "Skipped")
    yield f"{imported} {_players(len(plan.newcomers))} with {plan.gold:,} gold."
    if locked := sum(account.locked for account in plan.newcomers):
        yield f"  {locked:,} locked, as on the old server"
    if banned:
        yield f"  {len(banned):,} of these by a ban"
    if guessed:
        yield f"  {len(guessed):,} with a guessed reading; if one is garbled, use --charset"
    if without_password:
        yield f"  {len(without_password):,} without a password"
    yield f"{skipped} {_players(len(plan.skipped))}."
    for reason, count in Counter(reason for _, reason in plan.skipped).most_common():
        yield f"  {count:,}: {reason.value}"
    if plan.mends:
        mended = "Would mend" if dry_run else "Mended"
        yield f"{mended} the passwords of {_players(len(plan.mends))}, for edition {plan.edition}."
    if dry_run:
        yield "This was a dry run: nothing was written."


def _named(account: Account) -> str:
    """Quoted, so that a name cannot steer the terminal. Many accounts may share a line."""
    quoted = repr(account.login[:LONGEST_LOGIN])
    return f"{quoted} (acctid {account.acctid})" if account.acctid else quoted


def _players(count: int) -> str:
    return "1 player" if count == 1 else f"{count:,} players"
