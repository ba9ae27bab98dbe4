"""A server's own admin, inside LoGD."""

import re
from html import unescape
from types import SimpleNamespace

import pytest
from django.contrib.admin.models import LogEntry

from casino.bridge import linking
from casino.bridge.models import Identity, Server
from casino.dicehall.models import Placement
from tests.casino.bridge.test_duels import answer, kill_the_dragon, post
from tests.support.forms import form_on
from tests.support.game import play_match, table
from tests.support.linked import LOSS, Guest, book, link_server
from tests.support.logd import EDITIONS, Visitor
from wuerfelkrieg.models import Duel, Match, Table

MANAGE, SAVE = "wuerfelkrieg.php?op=manage", "wuerfelkrieg.php?op=save"


@pytest.fixture
def boss(server):
    table("eulenfels", allows_duels=True)
    return Guest(server, acctid=7, login="Wirt", name="Wirt", extras={"file": 3, "admin": 1})


def action(html, op):
    return unescape(re.search(f'action="([^"]*op={op}&[^"]*)"', html)[1])


def filled(html, **changes):
    form = form_on(SimpleNamespace(text=html)) | changes
    return {k: v[0] if isinstance(v, list) else v for k, v in form.items() if v != []}


def save(boss, at=MANAGE, **changes):
    html = boss.click(at)["html"]
    return boss.click(action(html, "save"), filled(html, **changes))


def look_up(boss, term):
    boss.click("wuerfelkrieg.php?op=petition", {"q": term})
    return " ".join(boss.words.split())


def stored(*fields, slug="eulenfels"):
    return Table.objects.values_list(*fields).get(slug=slug)


def test_only_an_admin_gets_the_nav_and_the_pages(boss, guest):
    assert boss.navs["n?Manage the table"] == f"{MANAGE}&table=eulenfels"
    assert "n?Manage the table" not in guest.navs
    form = filled(boss.click(MANAGE)["html"], stakes="1", admin=1)
    guest.click(f"{SAVE}&admin=1", form)
    guest.click(f"wuerfelkrieg.php?op=hide&player={boss.player.pk}")
    assert stored("stakes") != ("1",)
    assert not Identity.objects.filter(is_hidden=True).exists()


def test_an_admin_sets_the_terms_and_the_history_says_who(boss, admin_client):
    save(boss, stakes="5; 1.000", daily_limit="1.000", gold_a_level="50", is_open=[])
    assert "The table is saved." in boss.words
    assert stored("stakes", "daily_limit", "is_open") == ("5, 1000", 1000, False)
    placement = Placement.objects.get(table__slug="eulenfels")
    assert (placement.gold_a_level, placement.server_id) == (50, boss.account.server)
    history = admin_client.get(f"/admin/wuerfelkrieg/table/{placement.pk}/history/")
    assert "Wirt@Eulenfels" in history.text


def test_the_page_shows_a_new_name_at_once(boss):
    save(boss, name="Owl's Table")
    assert "Manage “Owl's Table”" in boss.words


def test_saving_an_untouched_form_changes_nothing(boss):
    table("eulenfels", welcome_text="`$Zwei  Lücken,\n\nund eine {Zeile}.")
    before = list(Table.objects.values())
    save(boss)
    assert (list(Table.objects.values()), LogEntry.objects.count()) == (before, 0)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"stakes": "zehn"}, "not a whole number"),
        ({"payout_percent": "5"}, "100"),
        ({"return_to": ""}, "inn.php"),
        ({"return_to": "newday.php"}, "allows only: inn.php, casino.php"),
        ({"win_text": "ä" * 2001}, "2000"),
    ],
)
def test_bad_input_is_named_and_nothing_typed_is_lost(boss, changes, why):
    boss.account.extras["waysback"] = "inn.php casino.php"
    before = list(Table.objects.values())
    html = save(boss, opponent="Rotbart", **changes)["html"]
    assert why in unescape(re.search(r'class="wk-error">([^<]*)', html)[1])
    assert filled(html).items() >= {"opponent": "Rotbart", **changes}.items()
    assert list(Table.objects.values()) == before


def test_a_likely_slip_is_saved_with_a_warning(boss):
    save(boss, stakes="1", payout_percent="150")
    assert "a win only pays the stake back" in boss.words


def test_the_page_shows_the_daily_limit_and_each_texts_default_and_length(boss):
    boss.click(MANAGE)
    words = " ".join(boss.words.split())
    assert re.search("at most 10.000 gold in a real day", words)
    assert len(re.findall("At most 2.?000 characters", words)) == 3
    assert all(f"Grimbald {verb}" in words for verb in ("rattles", "mutters", "sweeps"))


@pytest.mark.parametrize("edition", ["0.9.7", "nb"])
def test_a_text_survives_a_new_day_and_an_outage(host, wire):
    host.define(ADMINS=1)
    boss = Visitor(host).follow("Manage the table")
    boss.change(newday=1)
    boss.open(action(boss.html, "save"), filled(boss.html, win_text="Glück gehabt"))
    wire.on_request = lambda request: request.replace(b"POST /", b"POST /elsewhere/")
    assert "Your gold is safe" in boss.open(boss.navs[0][1]).words
    wire.mend()
    assert stored("win_text") == ("",)
    assert "The table is saved." in boss.follow("Try again").words
    assert stored("win_text") == ("Glück gehabt",)


def test_texts_that_would_not_fit_a_page_are_refused_and_kept_in_the_form(host):
    host.define(ADMINS=1)
    boss, rainbow = Visitor(host).follow("Manage the table"), "`@a`$b" * 333
    boss.open(action(boss.html, "save"), filled(boss.html, welcome_text=rainbow))
    assert "too many colours" in boss.words
    assert (filled(boss.html)["welcome_text"], stored("welcome_text")) == (rainbow, ("",))


def test_an_admin_reaches_the_form_of_a_table_whose_page_is_refused(host):
    host.define(ADMINS=1)
    boss = Visitor(host)
    table("eulenfels", welcome_text="`b`i`H" + "`*🎲`A🎲" * 332)
    assert "too large" in boss.walk_in().words
    boss.follow("Manage the table")
    boss.open(action(boss.html, "save"), filled(boss.html, welcome_text=""))
    assert "Your stake" in boss.walk_in().words


def test_a_form_opened_earlier_does_not_reopen_a_closed_table(boss):
    html = boss.click(MANAGE)["html"]
    table("eulenfels", is_open=False)
    boss.click(action(html, "save"), filled(html, stakes="7"))
    assert stored("stakes", "is_open") == ("7", False)


def test_coming_back_without_the_form_saves_nothing(boss):
    boss.click(action(boss.click(MANAGE)["html"], "save"))
    assert "is saved." not in boss.words
    assert "did not pass the form on" in boss.words
    assert stored("is_open") == (True,)


def test_a_dead_admin_can_still_manage(boss):
    boss.account.alive = 0
    boss.click()
    save(boss, boss.navs["n?Manage the table"], stakes="7")
    assert stored("stakes") == ("7",)


def test_nothing_of_another_server_or_the_site_is_seen_or_changed(boss, player):
    other = link_server("Rabenhorst")
    table("rabenhorst", allows_duels=True)
    stranger = Guest(other, login="Fremd", name="Fremd")
    stranger.play(10)
    post(stranger)
    play_match(player)
    before = list(Table.objects.values()), list(Placement.objects.order_by("pk").values())
    form = filled(boss.click(MANAGE)["html"])

    for slug in "rabenhorst", "casino":
        boss.click(f"{SAVE}&table={slug}", form | {"stakes": "1"})
        assert "no such table" in boss.words
    boss.click(SAVE, form | {"server": other.pk, "place": 1, "slug": "x", "table": "casino"})
    assert (list(Table.objects.values()), list(Placement.objects.order_by("pk").values())) == before
    assert "abenhorst" not in boss.reply["html"]

    duel = Duel.objects.get()
    matches = [f"match {pk}" for pk in Match.objects.values_list("pk", flat=True)]
    for term in "Fremd", "Fremd@Rabenhorst", player.username, f"duel {duel.pk}", *matches:
        assert "No player, match or duel of this server" in look_up(boss, term)
        assert "<tr>" not in boss.reply["html"]
    for query in f"calloff&duel={duel.pk}", f"hide&player={stranger.player.pk}":
        boss.click(f"wuerfelkrieg.php?op={query}")
        assert "Fremd" not in boss.words
    assert Duel.objects.get().state == "offered"
    assert not Identity.objects.filter(is_hidden=True).exists()


def test_a_petition_is_answered_by_name_or_by_the_logs_words(boss, guest):
    guest.play(50, LOSS)
    lost = Match.objects.get()
    post(guest, LOSS)
    answer(boss)
    boss.finish()
    duel = Duel.objects.get()
    dice = f"{lost.throws[:3]}:{lost.throws[3:6]}"

    for term in "alr", "Knecht Alrik":
        found = look_up(boss, term)
        assert "Still due: +200" in found
        assert f"Match {lost.pk}: loss" in found
        assert f"Duel {duel.pk}: payout" in found
    boss.click(unescape(re.search(r'href="([^"]*q=duel[^"]*)"', boss.reply["html"])[1]))
    assert "Wirt – Knecht Alrik: lost 0:3" in " ".join(boss.words.split())
    found = look_up(boss, f"Würfelkrieg: Einsatz verloren, Partie {lost.pk}")
    assert (dice in found, f"duel {duel.pk}" in found) == (True, False)
    assert dice in look_up(boss, f" {lost.pk} ")
    found = look_up(boss, f"Duell {duel.pk}")
    assert ("Alrik" in found, "Wirt" in found, f"match {lost.pk}" in found) == (True, True, False)


def test_a_petition_shows_no_seed_that_is_still_secret(boss, guest):
    post(guest)
    guest.stake(10)
    for term in "Alrik", Duel.objects.get().pk, Match.objects.get().pk:
        assert "Alrik" in look_up(boss, term)
        assert not re.search("[0-9a-f]{64}", boss.reply["html"])
    assert "under way" in boss.words


def test_a_statement_names_every_change_and_adds_up_page_by_page(boss, guest):
    book(guest, *range(1, 41))
    post(guest)
    guest.stake(50)
    kill_the_dragon(guest)
    guest.click()
    found = look_up(boss, "Alrik")
    assert "open stakes included: +670" in found
    for cause in f"Match {Match.objects.get().pk}", f"Duel {Duel.objects.get().pk}":
        assert f"{cause}: forfeited (dragon kill)" in found

    def turn(rel):
        link = re.search(f'href="([^"]*)" rel="{rel}"', boss.reply["html"])
        return link and boss.click(unescape(link[1]))

    def amounts():
        cells = re.findall(r'wk-number"><b[^>]*>([^<]*)', boss.reply["html"])
        return [int(cell.replace("−", "-")) for cell in cells]

    pages = [amounts()]
    while turn("next"):
        pages.append(amounts())
    assert (list(map(len, pages)), sum(map(sum, pages))) == ([20, 20, 5], 670)
    for page in pages[1::-1]:
        assert turn("prev")
        assert amounts() == page
    assert not turn("prev")


def test_an_admin_calls_off_a_challenge_and_hides_a_player(boss, guest):
    post(guest)
    call_off = action(boss.click(MANAGE)["html"], "calloff")
    assert len(boss.click(call_off)["mails"]) == 1
    boss.click(call_off)
    guest.click()
    assert guest.gold == 1000

    for op, is_hidden in ("hide", True), ("show", False):
        look_up(boss, "Alrik")
        boss.click(action(boss.reply["html"], op))
        assert guest.player.identity.is_hidden is is_hidden
    assert list(LogEntry.objects.values_list("user", flat=True)) == [boss.player.pk] * 3


def test_an_admin_sees_what_each_table_took_or_paid(boss, guest, server):
    linking.set_table(server, "castle.php", "nobles")
    guest.play(50, LOSS)
    guest.stake(100, at="wuerfelkrieg.php?table=nobles")
    guest.finish()
    boss.click(MANAGE)
    assert re.search(r"eulenfels\s+\+50\s+\+50.*nobles\s+.100\s+.100", boss.words)


@pytest.mark.parametrize("edition", EDITIONS)
def test_long_texts_are_saved_whole_through_the_uploaded_file(host):
    host.define(ADMINS="'7, 1'")
    table("eulenfels", allows_duels=True)
    assert "Manage the table" not in dict(Visitor(host, 17, login="Kunz").navs)
    boss = Visitor(host).follow("Manage the table")
    text = ("ä'\"\\ <&>  and some plain words\n" * 200)[:1999] + "."
    for texts in dict.fromkeys(["welcome_text", "win_text", "loss_text"], text), {}:
        boss.open(action(boss.html, "save"), filled(boss.html, **texts))
        assert "The table is saved." in boss.words
        assert stored("welcome_text", "win_text", "loss_text") == (text,) * 3

    boss.open(action(boss.html, "save"), filled(boss.html, win_text="ä" * 100_000))
    assert "far too long, so nothing was saved" in boss.words
    boss.walk_in().stake().press("finish").follow("Manage the table")
    assert "Statement" in boss.open(action(boss.html, "petition"), {"q": "jörg"}).words


def test_only_an_admin_sees_why_the_table_is_empty(host):
    host.define(ADMINS="1")
    Server.objects.update(key="another")
    assert "wrong signature" in Visitor(host).words
    assert "wrong signature" not in Visitor(host, 2).words


def test_no_address_that_another_site_could_guess_saves_the_form(host):
    host.define(ADMINS=1)
    boss = Visitor(host).follow("Manage the table")
    form, row = filled(boss.html, payout_percent=1000), boss.row
    for address in f"{MANAGE}&table=eulenfels", f"{SAVE}&table=eulenfels":
        boss.row = row
        boss.open(address, form)
    assert stored("payout_percent") == (200,)


def test_a_control_character_in_a_text_does_not_make_the_file_refuse_the_table(host):
    host.define(ADMINS=1)
    boss = Visitor(host).follow("Manage the table")
    boss.open(action(boss.html, "save"), filled(boss.html, welcome_text="Hallo\tWelt\x7f"))
    assert "The table is saved" in boss.words
    assert "Your stake" in boss.walk_in().words
