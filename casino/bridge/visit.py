"""A click inside LoGD, as the game sees it."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from casino.accounts.models import Player
from casino.accounts.names import login_key
from casino.bridge.calls import HOME
from casino.bridge.purse import LinkedPurse
from casino.dicehall.models import tables_of
from casino.dicehall.visits import SiteVisit, ledger_samples
from wuerfelkrieg.models import Table
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.ui.visit import Chart

# LoGD checks the address but not the form, which could otherwise reach a gated table.
ONLY_FROM_THE_ADDRESS = {"op", "table", "match", "duel", "after", "player"}


class LinkedVisit(SiteVisit):
    purse: LinkedPurse
    home = HOME
    # LoGD stores each page that it shows, on old servers in a column that may end at 64 KB.
    page_size = 5
    has_gated_tables = True

    def __init__(self, purse: LinkedPurse) -> None:
        query, form = purse.call.query, purse.call.form
        fields = {name: form[name] for name in form.keys() - ONLY_FROM_THE_ADDRESS} | query
        if not purse.call.cursor or purse.call.cursor.token != purse.identity.token:
            # A new player, to whom nothing that the account clicked was offered.
            fields = {"table": query.get("table", "")}
        super().__init__(purse, fields, may_act=True)

    def challenge_note(self) -> str:
        return _(
            "If you kill the dragon, your challenges stay in your old life, "
            "and so does their gold that you have not fetched."
        )

    def first_table(self) -> Table | None:
        return tables_of(self.purse.circle).first()

    def player_named(self, name: str) -> Any:
        """Return the player, or refuse: the service knows only accounts that have visited."""
        if player := super().player_named(name):
            return player
        message = _("Nobody called “%(name)s” has been at a dice table yet. They must visit first.")
        raise Refusal(message % {"name": name})

    def player_with_login(self, login: str) -> Player | None:
        key = login_key(login)
        current = self.purse.call.server.identities.filter(replaced_at=None)
        alike = current.filter(player__login_key__startswith=f"{key}@").select_related("player")
        # A deleted account leaves its player behind, and its login free for the next one.
        return next((one.player for one in alike.order_by("-pk") if one.login_key == key), None)

    def who_ranks(self, player: str = "player") -> Q:
        shown = Q(
            (f"{player}__identity__is_ranked", True), (f"{player}__identity__is_hidden", False)
        )
        return super().who_ranks(player) & shown

    def chart(self) -> Chart:
        """Chart what the tables have moved. The purse itself is known only to LoGD."""
        points = ledger_samples(self.purse.player)
        start = [(moment, 0) for moment, _total in points[:1]]
        return Chart(_("Won and lost at the dice"), _("Balance"), start + points)
