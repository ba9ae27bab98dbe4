from unittest import mock

from django.db import DatabaseError
from evennia.typeclasses.attributes import Attribute
from evennia.utils.test_resources import EvenniaCommandTest

from chips.commands import CmdChips
from chips.models import Chips
from wuerfelkrieg.signals import match_closed
from wuerfelkrieg.testing import play_match


class ChipsTest(EvenniaCommandTest):
    def setUp(self):
        super().setUp()
        self.char1.db.gold = 500
        self.call(CmdChips(), "buy 200", "You have 300 gold and 200 chips.")

    def assert_holds(self, gold, chips):
        """Evennia's cache and the database agree on the gold."""
        stored = Attribute.objects.filter(objectdb=self.char1, db_key="gold")
        self.assertEqual([self.char1.db.gold, *stored.values_list("db_value")], [gold, (gold,)])
        self.assertEqual(Chips.objects.get().amount, chips)

    def test_chips_are_won_and_cashed_while_the_game_pays_gold(self):
        play_match(self.account, 100, wins=True)
        self.char1.db.gold += 7
        self.call(CmdChips(), "cash 300", "You have 607 gold and 0 chips.")
        self.assert_holds(607, 0)

    def test_the_command_says_where_to_play(self):
        self.assertIn("http://localhost:4001/games/wuerfelkrieg.php", self.call(CmdChips(), ""))
        with self.settings(CHIPS_SITE="https://mud.example.org/"):
            self.assertIn("https://mud.example.org/games/", self.call(CmdChips(), ""))

    def test_saving_the_chips_that_a_cached_account_holds_undoes_no_match(self):
        self.account.chips.save()  # Evennia has kept it since before the purchase
        stale = Chips.objects.get()
        play_match(self.account, 100, wins=False)
        stale.save()
        self.account.chips.save()
        self.assert_holds(300, 100)

    def test_nobody_changes_more_than_they_have(self):
        self.call(CmdChips(), "buy 301", "You have too little gold")
        self.call(CmdChips(), "cash 201", "You have too few chips")
        self.call(CmdChips(), "buy -5", "Type chips buy 100")
        self.assert_holds(300, 200)

    def test_a_receiver_that_raises_pays_nothing(self):
        def fail(**signal):
            raise RuntimeError

        match_closed.connect(fail)
        self.addCleanup(match_closed.disconnect, fail)
        with self.assertRaises(RuntimeError):
            play_match(self.account, 100, wins=True)
        self.assert_holds(300, 100)

    def test_an_exchange_that_is_rolled_back_changes_nothing(self):
        with (
            mock.patch.object(Attribute, "save", side_effect=[None, DatabaseError, DatabaseError]),
            self.assertRaises(DatabaseError),
        ):
            self.call(CmdChips(), "cash 200")
        self.assert_holds(300, 200)

    def test_the_game_stands_in_evennias_layout_and_shows_the_chips(self):
        self.client.force_login(self.account)
        page = self.client.get("/games/wuerfelkrieg.php")
        for text in ('data-gold="200"', "Powered by", "The big table", "chips buy 100"):
            self.assertContains(page, text)
