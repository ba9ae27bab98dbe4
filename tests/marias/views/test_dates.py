from datetime import UTC, datetime

from tests.marias.evening import play, text, url


def test_english_dates_name_the_month_and_put_the_day_first(player_client, sheet):
    entry, moment = play(sheet), datetime(2026, 3, 4, 12, tzinfo=UTC)
    sheet.entries.update(recorded=moment)
    type(sheet).objects.update(opened=moment)
    assert "4 March 2026" in text(player_client.get(url("home")))
    assert "4 Mar 2026, 1" in text(player_client.get(url("deal", sheet.pk, entry.key)))
