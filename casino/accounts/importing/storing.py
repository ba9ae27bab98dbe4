"""Stores the planned players. The slow hashing comes first, so that the write is quick."""

import operator
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import compress
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from casino.accounts import ledger
from casino.accounts.importing.display_names import display_name
from casino.accounts.importing.plan import Plan, fingerprints, purse, sort_out
from casino.accounts.models import Entry, ImportedAccount, Player
from casino.logd import passwords
from casino.logd.dumps import Account, Progress
from casino.logd.passwords import Edition
from wuerfelkrieg.formats.text import tidy


def carry_out(plan: Plan, progress: Progress | None = None) -> Plan:
    """Store all the newcomers whose names are still free, or none. Return what was done."""
    if not connection.in_atomic_block:
        connection.close()  # a database server may hang up on a client that idles for an hour
    work = [partial(_adopted_hash, account, plan.edition) for account in plan.newcomers]
    results = _on_all_cores([*work, *(mend.is_same_player for mend in plan.mends)], progress)
    hashes = dict(zip(plan.newcomers, results, strict=False))
    plan = replace(plan, mends=list(compress(plan.mends, results[len(work) :])))
    try:
        return _store(plan, hashes)
    except IntegrityError:  # a name was taken during the write itself; the hashing is not lost
        return _store(plan, hashes)


def _adopted_hash(account: Account, edition: Edition) -> str:
    hasher = passwords.hasher_for(account.password_hash, edition)
    return hasher.adopt(account.password_hash) if hasher else make_password(None)


def _on_all_cores(work: list[Callable[[], Any]], progress: Progress | None) -> list[Any]:
    results = []
    # Threads are enough: hashlib lets go of the interpreter's lock while it works.
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for result in pool.map(operator.call, work):
            results.append(result)
            if progress:
                progress(len(results), len(work))
    finally:
        pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for the whole queue
    return results


@transaction.atomic
def _store(plan: Plan, hashes: dict[Account, str]) -> Plan:
    # People may have signed up, or another import may have finished, since the plan was made.
    now = sort_out(plan.newcomers, plan.edition)
    marks = {mark for account in now.newcomers for mark in fingerprints(account)}
    ImportedAccount.objects.bulk_create(map(ImportedAccount, marks))
    for account in now.newcomers:
        ban_ends = None if account.locked else account.ban_ends
        player = Player.objects.create(
            username=tidy(account.login),
            name=display_name(account.name, plan.edition),
            password=hashes[account],
            is_active=not account.locked,
            banned_until=timezone.make_aware(ban_ends) if ban_ends else None,
        )
        ledger.book(player, Entry.Kind.IMPORT, purse(account))
    mended = [mend for mend in plan.mends if mend.apply(plan.edition)]
    return replace(now, skipped=plan.skipped + now.skipped, mends=mended)
