from django.db.models import Q
from django.utils.translation import gettext as _

from casino.accounts.models import Player
from casino.accounts.names import login_key
from casino.bridge.calls import HOME
from casino.bridge.purse import LinkedPurse
from casino.dicehall.models import tables_of
from casino.dicehall.visits import SiteVisit, ledger_samples
from wuerfelkrieg.links import address
from wuerfelkrieg.models import Table
from wuerfelkrieg.ui.visit import Chart

# LoGD vouches for the address but not for the form, which could else reach a gated table.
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
        if purse.is_new:
            fields = {"table": query.get("table", "")}
        super().__init__(purse, fields, may_act=True)

    @property
    def page_address(self) -> str:
        """Of the match or the table that the click was about."""
        subject = self.own_match() or self.table
        return subject.address if subject else address()

    def first_table(self) -> Table | None:
        return tables_of(self.purse.circle).first()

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
        """Their purse lies on their server; we know only what the table has moved."""
        points = ledger_samples(self.purse.player)
        start = [(moment, 0) for moment, _total in points[:1]]
        return Chart(_("Won and lost at the dice"), _("Balance"), start + points)
