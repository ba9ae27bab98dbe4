from django.dispatch import Signal

from wuerfelkrieg.models import Table

# With `match` and its player's `purse`, inside the transaction that closes the match. If a
# receiver raises, the match stays open and no gold moves.
match_closed = Signal()

# With `duel`, inside the transaction in which it is offered, taken or ended.
duel_moved = Signal()

# With `player`, after their duels were ended. A receiver deletes any rows which that has added.
player_deleted = Signal()

# With `matches`, all those that one deleted user has played against the house, oldest first.
matches_deleted = Signal()

# By `wuerfelkrieg_audit`. A receiver returns further findings.
audited = Signal()

# With `table`. A receiver returns the name of the LoGD server that owns it, if any.
owner_asked = Signal()


def owner_of(table: Table) -> str:
    return "".join(name or "" for _receiver, name in owner_asked.send(Table, table=table))


def full_name(table: Table) -> str:
    """Return the table's name with its LoGD server's, for an admin who sees all tables."""
    return f"{table} ({owner})" if (owner := owner_of(table)) else str(table)
