"""What a host's ordinary Django code does to the gold. test_one_to_one.py runs these too."""

import copy
import pickle
import re
from contextlib import suppress

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.forms import SetPasswordForm
from django.core import serializers
from django.db import DatabaseError, connection, models, transaction
from django.db.models import F
from django.db.models.signals import post_save
from django.forms import modelform_factory

from gamblers import Gambler
from wuerfelkrieg import play
from wuerfelkrieg.models import Match
from wuerfelkrieg.purses import purse_of
from wuerfelkrieg.signals import match_closed
from wuerfelkrieg.testing import play_match


def win(gambler):
    """Win 100 gold, as another request would."""
    play_match(type(gambler.user).objects.get(pk=gambler.user.pk), 100, wins=True)


@pytest.fixture
def stale(gambler, settings):
    """The gold's row as it was read at 500, while the database holds 600."""
    if getattr(settings, "WUERFELKRIEG_PURSE", ""):
        pytest.skip("the gold is no field")
    row = gambler.row.get()
    win(gambler)
    return row


class TestOrdinaryCode:
    @pytest.mark.parametrize(
        ("code", "coins"),
        [
            ("pass", 600),
            ("row.coins += 5", 605),
            ("row.coins -= 5; row.coins = 7 + row.coins", 602),
            ("row.coins = max(0, row.coins - 5)", 595),
            ("row.coins = 42", 42),
            ("row.coins = 500", 500),
            ("row.coins = 42; row.coins += 5", 47),
            ("row.coins = F('coins') + 5", 605),
            ("row.coins += 5; row.clean_fields(exclude=others)", 605),
            ("row.coins += 5; row.refresh_from_db()", 600),
            ("row.coins += 5; row.save(update_fields=['coins'])", 605),
            ("row.coins += 5; row.save(update_fields=others)", 605),
            ("old = row.coins; row.coins += 5; row.save(); row.coins = old", 600),
            ("row.coins += 5; row = copy.deepcopy(row)", 605),
            ("row.coins += 5; row = pickle.loads(pickle.dumps(row))", 605),
            ("row = rows.model(pk=row.pk, coins=42); row.save_base(raw=True)", 42),
            ("rows.update_or_create(defaults={'coins': 42})", 42),
            ("rows.update_or_create(defaults={'coins': row.coins + 5})", 605),
            ("old = row; row = rows.get(); row.coins = old.coins - 5", 595),
        ],
    )
    def test_a_save_writes_only_the_hosts_change_and_only_once(self, gambler, stale, code, coins):
        fields = stale._meta.concrete_fields
        others = [field.name for field in fields if field.name != "coins" and not field.primary_key]
        names = {"row": stale, "rows": gambler.row, "others": others}
        exec(code, {"F": F, "copy": copy, "pickle": pickle}, names)
        names["row"].save()
        assert gambler.coins == coins
        gambler.row.update(coins=F("coins") + 1)
        names["row"].save()
        assert gambler.coins == coins + 1

    @pytest.mark.parametrize("how", ["refreshed", "deferred", "by a proxy", "with its peers"])
    def test_a_change_counts_from_the_last_reading(self, gambler, stale, how):
        if how == "refreshed":
            stale.refresh_from_db()
        elif how == "deferred":
            stale = gambler.row.defer("coins").get()
        elif how == "by a proxy":
            meta = type("Meta", (), {"proxy": True, "app_label": "nowhere"})
            name = f"{type(stale).__name__}Proxy"
            proxy = type(name, (type(stale),), {"Meta": meta, "__module__": __name__})
            stale = proxy.objects.get(pk=stale.pk)
        elif hasattr(models, "FETCH_PEERS"):
            stale = gambler.row.fetch_mode(models.FETCH_PEERS).defer("coins").get()
        else:
            pytest.skip("it needs Django 6.1")
        stale.coins += 5
        win(gambler)
        stale.save()
        assert gambler.coins == 705

    def test_gold_from_another_row_is_a_plain_number(self, gambler, stale):
        other = Gambler("bo@example.org").row.get()
        stale.coins = other.coins + 5
        stale.save()
        assert gambler.coins == 505

    def test_a_deleted_row_is_saved_anew_with_its_gold(self, gambler, stale):
        gambler.row.delete()
        stale.coins += 5
        stale.save()
        assert gambler.coins == 505

    def test_a_save_that_failed_can_be_tried_again(self, gambler, stale):
        def fail(*statement):
            raise DatabaseError

        stale.coins -= 50
        with suppress(DatabaseError), transaction.atomic(), connection.execute_wrapper(fail):
            stale.save()
        stale.save()
        assert gambler.coins == 550

    def test_a_change_that_was_rolled_back_stays_undone(self, gambler, stale):
        with transaction.atomic():
            stale.coins += 5
            stale.save()
            transaction.set_rollback(True)
        stale.save()
        assert gambler.coins == 600

    def test_a_receiver_that_saves_again_adds_nothing(self, gambler, stale):
        def save_again(instance, **signal):
            post_save.disconnect(save_again)
            instance.save()

        post_save.connect(save_again)
        stale.coins += 5
        stale.save()
        assert gambler.coins == 605

    def test_a_save_does_not_repeat_a_bulk_update(self, gambler, stale):
        stale.refresh_from_db()
        stale.coins += 5
        type(stale).objects.bulk_update([stale], ["coins"])
        stale.save()
        assert gambler.coins == 605

    def test_a_fixture_holds_a_plain_number_and_sets_it(self, gambler, stale):
        [dumped] = serializers.serialize("python", [stale])
        assert type(dumped["fields"]["coins"]) is type(copy.copy(stale.coins)) is int
        next(serializers.deserialize("python", [dumped])).save()
        assert gambler.coins == 500

    @pytest.mark.parametrize(("typed", "coins"), [("500", 700), ("42", 42)])
    def test_a_form_writes_gold_only_if_it_was_edited(self, gambler, stale, typed, coins):
        form_class = modelform_factory(type(stale), fields=["coins"])
        page = str(form_class(instance=stale))
        sent = dict(re.findall(r'name="(.*?)" value="(.*?)"', page), coins=typed)
        form = form_class(sent, instance=gambler.row.get())
        assert (form.is_valid(), form.has_changed()) == (True, typed != "500")
        win(gambler)
        form.save()
        assert gambler.coins == coins

    @pytest.mark.parametrize("change", ["pass", "row.coins = int(row.coins)"])
    def test_a_win_that_was_rolled_back_is_not_saved_later(self, gambler, stale, settings, change):
        def fail(**signal):
            raise RuntimeError

        gambler.stake(100)
        user = type(gambler.user).objects.get(pk=gambler.user.pk)
        relation = settings.WUERFELKRIEG_GOLD_FIELD.rpartition(".")[0]
        row = getattr(user, relation) if relation else user
        match_closed.connect(fail)
        try:
            with pytest.raises(RuntimeError):
                play.play_out(purse_of(user), Match.objects.get(state="open"))
        finally:
            match_closed.disconnect(fail)
        exec(change, {"row": row})
        row.save()
        assert gambler.coins == row.coins == 500

    @pytest.mark.parametrize(
        ("code", "coins"),
        [("row.coins += 5", 705), ("row.coins *= 1", 700), ("row.coins = F('coins') - 50", 650)],
    )
    def test_a_save_after_a_match_on_the_same_row_keeps_the_win(
        self, gambler, stale, settings, code, coins
    ):
        relation = settings.WUERFELKRIEG_GOLD_FIELD.rpartition(".")[0]
        user = type(gambler.user).objects.get(pk=gambler.user.pk)
        row = getattr(user, relation) if relation else user
        exec(code, {"row": row, "F": F})
        play_match(user, 100, wins=True)
        row.save()
        assert gambler.coins == row.coins == coins


@pytest.mark.skipif(apps.is_installed("bare"), reason="its users hold no gold")
def test_djangos_password_form_takes_back_no_loss(gambler):
    form = SetPasswordForm(gambler.row.get(), {"new_password1": "x", "new_password2": "x"})
    assert form.is_valid()
    gambler.play(100, to_win=False)
    form.save()
    assert gambler.coins == 400


@pytest.mark.skipif(not apps.is_installed("plain"), reason="its field may be NULL")
def test_an_empty_field_is_not_written_back(gambler):
    gambler.row.update(coins=None)
    stale = gambler.row.get()
    stale.refresh_from_db()
    gambler.row.update(coins=50)
    stale.save()
    assert gambler.coins == 50


@pytest.mark.skipif(not apps.is_installed("plain"), reason="it has such a model")
def test_a_model_that_inherits_the_gold_is_safe_too(gambler):
    regulars = apps.get_model("plain.Regular").objects
    stale = regulars.create(mail="bo@example.org", coins=500)
    play_match(regulars.get(), 100, wins=True)
    stale.coins += 5
    stale.save()
    assert regulars.get().coins == 605


@pytest.mark.skipif(not apps.is_installed("plain"), reason="its admin is a stock ModelAdmin")
def test_an_admin_form_that_was_opened_before_a_match_undoes_nothing(gambler):
    assert type(admin.site.get_model_admin(type(gambler.user))) is admin.ModelAdmin
    clerk = Gambler("clerk@example.org", is_staff=True, is_superuser=True)
    address = f"/admin/plain/member/{gambler.user.pk}/change/"
    chest = apps.get_model("plain.Chest").objects.create(coins=0)

    def fields():
        return dict(re.findall(r'name="([\w-]*coins|mail)" value="(.*?)"', clerk.html))

    clerk.look(address)
    for password in ("", "secret"):  # the first try is refused, and the form comes back
        win(gambler)
        clerk.send(address, fields() | {"password": password, "chest": chest.pk})
    assert (gambler.row.get().password, gambler.coins) == ("secret", 700)
