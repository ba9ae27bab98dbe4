"""Wrote data/tavern/, as write_data.py did its folder, but through examples/manage.py.

PYTHONPATH also held the checkout, and its tests/examples/hosts.
"""

from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from dumping import keep_sessions, store

from gamblers import GAME, Gambler
from wuerfelkrieg import seeds
from wuerfelkrieg.purses import purse_of


def challenge(gambler, stake, rival):
    terms = {"stake": stake, "hash": seeds.next_hash(purse_of(gambler.user)), "rival": rival}
    gambler.send(f"{GAME}?op=challenge", terms)


def take(gambler):
    gambler.look(f"{GAME}?op=duels")
    gambler.send(gambler.button("take"))


settings.ALLOWED_HOSTS = ["testserver"]
call_command("migrate", verbosity=0)
ada, bo, cy, di = map(Gambler, ["ada", "bo", "cy", "di"])

# Ada wins 100, and is a round into a match that will pay her 100.
ada.play(100)
ada.stake(50)
ada.send(ada.button("roll"))

# Bo's first duel has lost its match, along with Di. His second is under way, and his third waits.
challenge(bo, 10, "di")
take(di)
di.user.delete()
call_command("recount")
challenge(bo, 100, "cy")
take(cy)
challenge(bo, 50, "")

keep_sessions()
sessions = {each.user.username: each.client.session.session_key for each in (ada, bo, cy)}
outside = {"sessions": sessions, "coins_of_bo": bo.coins}
store(Path(__file__).with_name("data") / "tavern", outside)
