from django.db.models import F

from bare.models import Wallet
from wuerfelkrieg.purses import Purse


class WalletPurse(Purse):
    @property
    def gold(self):
        wallet = Wallet.objects.filter(owner=self.player).first()
        return wallet.coins if wallet else 0

    def lock(self):
        # Unlike select_for_update(), a write also locks on SQLite.
        Wallet.objects.filter(owner=self.player).update(coins=F("coins"))

    def move(self, amount, kind, reference):
        Wallet.objects.filter(owner=self.player).update(coins=F("coins") + amount)
