from django.dispatch import Signal

from wuerfelkrieg.models import Table

# With `match` and its player's `purse`, inside the transaction that closes the match. If a
# receiver raises, the match stays open and no gold moves.
match_closed = Signal()

# With `duel`, inside the transaction in which it is offered, taken or ended.
duel_moved = Signal()

# With `player`, whose duels are ended by now. Django has not collected the rows that this added.
player_deleted = Signal()

# With `matches`, all those that one deleted user has played against the house, oldest first.
matches_deleted = Signal()

# With `table`. A host whose tables stand in several worlds returns the name of this one's.
owner_asked = Signal()


def owner_of(table: Table) -> str:
    return "".join(name or "" for _receiver, name in owner_asked.send(Table, table=table))


def full_name(table: Table) -> str:
    """For an admin, who sees the tables of all worlds side by side."""
    return f"{table} ({owner})" if (owner := owner_of(table)) else str(table)
