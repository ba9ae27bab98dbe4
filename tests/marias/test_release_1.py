import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from marias.bills import draw_up
from marias.models import Sheet
from marias.settlement import Rules
from tests.marias.evening import play, text, totals, url

RELEASED = ("marias", "0002_fresh_install")


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_sheet_of_release_1_opens_whole_and_goes_on(player, player_client):
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes("marias")
    executor.migrate([RELEASED])
    try:
        old = executor.loader.project_state(RELEASED).apps.get_model("marias", "Sheet")
        terms = {"preset": "classic", "rules": Rules().to_dict(), "base": 20, "currency": "Kč"}
        stored, _other = (old.objects.create(owner_id=player.pk, **terms) for _ in range(2))
        seats = {"Jana": 2, "Petr": 0, "Karel": 1}
        jana, petr, karel = (stored.players.create(name=n, seat=s) for n, s in seats.items())
        bill = draw_up(Rules(), 20, {"contract": "betl", "won": True})
        key = stored.entries.create(
            key="0" * 32,
            declarer=jana,
            first_defender=petr,
            second_defender=karel,
            defender_pays=100,
            sitter_pays=0,
            bill=bill,
        ).key
    finally:
        MigrationExecutor(connection).migrate(latest)

    sheet = Sheet.objects.get(pk=stored.pk)
    entry = sheet.entries.get(key=key)
    assert entry.bill == bill
    assert "1. Betl" in text(player_client.get(url("deal", sheet.pk, entry.key)))
    form = player_client.get(url("correct_deal", sheet.pk, entry.key)).context["form"]
    assert [chip.label for chip in form.fields["declarer"].chips] == ["Petr", "Karel", "Jana"]
    play(sheet)
    assert totals(sheet) == {"Jana": 240, "Petr": -120, "Karel": -120}
    for route, total in ("delete_deal", 40), ("restore_deal", 240):
        player_client.post(url(route, sheet.pk, entry.key))
        assert totals(sheet)["Jana"] == total
