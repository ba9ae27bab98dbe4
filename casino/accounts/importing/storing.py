"""Hashes the passwords, which is slow, and only then writes, which is quick."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, connection, transaction

from casino.accounts import ledger
from casino.accounts.importing.display_names import display_name
from casino.accounts.importing.plan import Plan, fingerprint, purse, sort_out
from casino.accounts.models import Entry, ImportedAccount, Player
from casino.logd import passwords
from casino.logd.dumps import Account, Progress
from wuerfelkrieg.formats.text import tidy


def carry_out(plan: Plan, progress: Progress | None = None) -> Plan:
    """Store all the newcomers whose names are still free, or none. Returns what was done."""
    if not plan.newcomers:
        return plan
    if not connection.in_atomic_block:
        connection.close()  # a database server may hang up on a client that idles for an hour
    hashes = _adopted_hashes(plan, progress)
    try:
        return _store(plan, hashes)
    except IntegrityError:  # a name was taken during the write itself; the hashing is not lost
        return _store(plan, hashes)


def _adopted_hashes(plan: Plan, progress: Progress | None) -> dict[Account, str]:
    def adopt(account: Account) -> str:
        hasher = passwords.hasher_for(account.password_hash, plan.edition)
        return hasher.adopt(account.password_hash) if hasher else make_password(None)

    hashes = {}
    # Threads are enough: hashlib lets go of the interpreter's lock while it works.
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for account, adopted in zip(plan.newcomers, pool.map(adopt, plan.newcomers), strict=True):
            hashes[account] = adopted
            if progress:
                progress(len(hashes), len(plan.newcomers))
    finally:
        pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for the whole queue
    return hashes


@transaction.atomic
def _store(plan: Plan, hashes: dict[Account, str]) -> Plan:
    # People may have signed up, or another import may have finished, since the plan was made.
    now = sort_out(plan.newcomers, plan.edition)
    ImportedAccount.objects.bulk_create(ImportedAccount(fingerprint(a)) for a in now.newcomers)
    for account in now.newcomers:
        player = Player.objects.create(
            username=tidy(account.login),
            name=display_name(account.name, plan.edition),
            password=hashes[account],
            is_active=not account.locked,
        )
        ledger.book(player, Entry.Kind.IMPORT, purse(account))
    return replace(now, skipped=plan.skipped + now.skipped)
