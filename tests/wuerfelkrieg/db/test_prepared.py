import pytest
from django.db import DatabaseError, transaction
from django.forms.models import model_to_dict

from casino.accounts.models import Entry, Player
from casino.config.database import outage_behind


def test_a_row_is_read_as_the_orm_reads_it(player):
    quickly, usually = Player.objects.sql_select(login_key="alrik"), Player.objects.get()
    for field in Player._meta.concrete_fields:
        assert repr(getattr(quickly, field.attname)) == repr(getattr(usually, field.attname))
    assert Player.objects.sql_select(login_key="' OR ''='") is None


def test_a_row_is_inserted_as_the_orm_inserts_it(player):
    figures = {"number": 2, "amount": 2**40, "total": 0}
    entry = Entry.objects.sql_insert(player_id=player.pk, reason="100% '", **figures)
    assert model_to_dict(Entry.objects.get(number=2)) == model_to_dict(entry)


def test_a_conditional_update_leaves_a_row_that_has_changed(player):
    stale = Player.objects.get()
    assert Player.objects.sql_update(player, if_unchanged=("name",), name="first")
    assert not Player.objects.sql_update(stale, if_unchanged=("name",), name="second")
    assert (Player.objects.get().name, player.name, stale.name) == ("first", "first", "")


def test_a_missing_column_is_a_bug_and_neither_a_value_nor_an_outage(player, monkeypatch):
    monkeypatch.setattr(Player._meta.get_field("name"), "column", "missing")
    with pytest.raises(DatabaseError) as caught, transaction.atomic():
        # No other test looks a player up this way, so the statement is built anew.
        Player.objects.sql_select(name="Alrik", is_deleted=True)
    assert outage_behind(caught.value) is None
