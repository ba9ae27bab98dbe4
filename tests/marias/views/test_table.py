import pytest

from marias import sheets
from marias.models import Sheet
from marias.terms import Terms
from tests.marias.evening import RULES, ids, names, opened, play, text, totals, url


def test_a_new_sheet_proposes_the_classic_rules_at_twenty_haler(player_client):
    proposed = player_client.get(url("open")).context["terms_form"].initial
    typed = {f"rules-{name}": value for name, value in proposed.items()}
    player_client.post(url("open"), typed | names(" Jana ", "Jir\u030ci\u0301", "", "Karel"))
    sheet = Sheet.objects.get()
    assert sheet.terms == Terms("classic", base=20, currency="Kč")
    assert list(totals(sheet)) == ["Jana", "Jiří", "Karel"]
    assert "Jana, Jiří, Karel" in text(player_client.get(url("home")))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (["Jana", "Petr"], "at least three"),
        (["Jana", "Petr", "JANA"], "at the table already"),
        (["Jana", "Petr", "J\u0430na"], "at the table already"),
        (["Jana", "Petr", "Jana\u3164"], "at the table already"),
        (["Jana", "Petr", "\u3164"], "invisible"),
        (["Jana", "Petr", "K" * 21], "at most 20 characters"),
    ],
)
def test_names_that_make_no_table_are_refused(player_client, typed, cause):
    page = player_client.post(url("open"), RULES | names(*typed))
    assert cause in page.context["players_form"].errors["name_2"][0]
    assert 'value="Petr"' in page.text
    assert not Sheet.objects.exists()


def test_names_that_are_on_the_sheet_keep_working(player, player_client):
    sheet = sheets.open_sheet(player, ["Jana", "J\u0430na", "\u3164"], Terms())
    play(sheet)
    player_client.post(url("players", sheet.pk), names("\u3164", "Пётр", "J\u0430na", "Jana"))
    assert totals(sheet) == {"Jana": 40, "J\u0430na": -20, "\u3164": -20, "Пётр": 0}


def test_changed_rules_leave_old_bills_as_they_were(player_client, sheet):
    old = url("deal", sheet.pk, play(sheet).key)
    before = text(player_client.get(old))
    changed = RULES | {"rules-base": "1", "rules-game": "3"}
    player_client.post(url("rules", sheet.pk), changed, follow=True)
    assert text(player_client.get(old)) == before
    sheet.refresh_from_db()
    play(sheet)
    assert totals(sheet)["Jana"] == 40 + 600
    assert "Game: 3" in text(player_client.get(url("table", sheet.pk)))


def test_the_currency_is_fixed_by_the_first_deal(player_client, sheet):
    player_client.post(url("rules", sheet.pk), RULES | {"rules-currency": "€"})
    play(sheet)
    page = player_client.post(url("rules", sheet.pk), RULES)
    assert "so far are in €" in page.context["terms_form"].errors["currency"][0]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("Petr", {"Jana": 40, "Pepa": -20, "Karel": -20}),
        ("new", {"Jana": 40, "Petr": -20, "Karel": -20, "Pepa": 0}),
    ],
)
def test_a_new_name_in_an_old_seat_asks_whose_money_it_is(player_client, sheet, answer, expected):
    play(sheet)
    typed = names("Jana", "Pepa", "Karel")
    page = player_client.post(url("players", sheet.pk), typed)
    assert "Who is Pepa? The same person as Petr" in text(page)
    player_client.post(url("players", sheet.pk), typed | {"who_1": ids(sheet).get(answer, answer)})
    assert totals(sheet) == expected


def test_fixing_a_name_while_reseating_asks_and_keeps_one_person(player_client, sheet):
    player_client.post(url("players", sheet.pk), names("Jana", "Petr", "Frnata"))
    play(sheet, "Frnata")
    typed = names("Franta", "Jana", "Petr")
    page = player_client.post(url("players", sheet.pk), typed)
    assert "Who is Franta? The same person as Frnata" in text(page)
    player_client.post(url("players", sheet.pk), typed | {"who_0": ids(sheet)["Frnata"]})
    assert totals(sheet) == {"Jana": -20, "Petr": -20, "Franta": 40}


def test_two_new_names_cannot_both_take_one_persons_money(player_client, sheet):
    play(sheet)
    claims = dict.fromkeys(["who_0", "who_1"], ids(sheet)["Jana"])
    page = player_client.post(url("players", sheet.pk), names("Ota", "Iva", "Karel") | claims)
    assert "Two names cannot be the same person." in text(page)


def test_the_form_that_opens_a_sheet_sent_twice_opens_one(player_client):
    sent = RULES | names("Jana", "Petr", "Karel") | opened(player_client, url("open"))
    first, second = (player_client.post(url("open"), sent) for _ in range(2))
    assert first.url == second.url == Sheet.objects.get().get_absolute_url()
    assert player_client.post(url("open"), sent | names("Eva")).url != first.url


@pytest.mark.parametrize(
    ("route", "newer", "older", "warning"),
    [
        (
            "players",
            names("Jana", "Petr", "Eva"),
            names("Petr", "Jana", "Karel"),
            "changed to Jana, Petr, Eva",
        ),
        ("rules", RULES | {"rules-betl": "7"}, RULES | {"rules-base": "1"}, "Betl: 7"),
    ],
)
def test_an_old_form_warns_before_it_undoes_a_change(
    player_client, sheet, route, newer, older, warning
):
    address = url(route, sheet.pk)
    old_form = opened(player_client, address)
    for _ in range(2):
        assert player_client.post(address, newer | old_form).status_code == 302
    changed = opened(player_client, address)["seen"]
    assert warning in text(player_client.post(address, older | old_form))
    assert opened(player_client, address)["seen"] == changed
    player_client.post(address, older | {"seen": changed})
    assert opened(player_client, address)["seen"] != changed


def test_money_follows_a_player_who_leaves_and_returns_to_another_seat(
    player_client, sheet_of_four
):
    sheet = sheet_of_four
    play(sheet, "Jana", "Eva")
    player_client.post(url("players", sheet.pk), names("Petr", "Karel", "Eva"))
    play(sheet, "Eva")
    player_client.post(url("players", sheet.pk), names("Petr", "Karel", "Eva", "Jana"))
    assert totals(sheet) == {"Jana": 40, "Petr": -40, "Karel": -40, "Eva": 40}


def test_a_sheet_takes_no_ninth_person(player_client, sheet_of_four):
    sheet = sheet_of_four
    newcomers = {f"who_{seat}": "new" for seat in range(4)}
    play(sheet, "Jana", "Eva")
    player_client.post(url("players", sheet.pk), names(*"ABCD") | newcomers)
    page = player_client.post(url("players", sheet.pk), names(*"ABCE") | newcomers)
    assert "at most 8 people" in text(page)
