"""Runs the code of docs/recipes.md, as it stands there."""

import re
import shutil
import sys
from inspect import signature
from pathlib import Path
from textwrap import dedent
from types import ModuleType

import pytest
from django.apps import apps
from django.contrib.auth.models import AnonymousUser
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.template import RequestContext, Template
from django.test import RequestFactory

from gamblers import GAME, Gambler
from wuerfelkrieg.models import Table
from wuerfelkrieg.refusal import Refusal
from wuerfelkrieg.signals import duel_moved, match_closed
from wuerfelkrieg.testing import play_match

pytestmark = pytest.mark.skipif(not apps.is_installed("tavern"), reason="one host will do")
DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "recipes.md").read_text()


def code_under(heading, language):
    section = MANUAL.split(f"\n## {heading}\n")[1].partition("\n## ")[0]
    return dedent(re.search(rf"```{language}\n(.*?) *```", section, re.S)[1])


@pytest.fixture
def recipe(monkeypatch):
    """Loads a heading's Python as the module `recipe`."""

    def load(heading):
        monkeypatch.setitem(sys.modules, "recipe", module := ModuleType("recipe"))
        exec(code_under(heading, "python"), vars(module))
        return module

    return load


def test_a_page_shows_waiting_challenges_and_the_top_ten(gambler, recipe):
    heading = "Show waiting challenges and the top ten"
    dice, template = recipe(heading).dice, Template(code_under(heading, "django"))

    def page_for(user):
        request = RequestFactory().get("/")
        request.user = user
        return template.render(RequestContext(request, processors=[dice]))

    others = [Gambler(f"guest{number}") for number in range(11)]
    for other in others:
        play_match(other.user, 10, wins=True)
    play_match(gambler.user, 100, wins=True)
    play_match(Gambler("gone", is_active=False).user, 500, wins=True)
    for other, rival in zip(others, ["ada", "ada", ""], strict=False):
        other.challenge(10, rival=rival)
    assert "Challenges waiting: 2" in page_for(gambler.user)
    assert "Challenges" not in page_for(AnonymousUser())
    assert re.findall(r"won (\d+)", page_for(AnonymousUser())) == ["100", *["10"] * 9]
    assert "1. ada won 100</p><p>2. guest" in page_for(AnonymousUser())


def test_a_challenged_player_is_mailed_once(
    gambler, recipe, mailoutbox, django_capture_on_commit_callbacks, request
):
    receiver = recipe("Mail a challenged player").mail_rival
    request.addfinalizer(lambda: duel_moved.disconnect(receiver))
    rival = Gambler("bo", email="bo@example.org")
    with django_capture_on_commit_callbacks(execute=True):
        gambler.challenge(50, rival="bo")
        gambler.challenge(10, rival="bo")
        gambler.challenge(10)
        rival.take()
    [mail] = mailoutbox
    assert (mail.to, mail.body) == (
        ["bo@example.org"],
        "ada challenges you for 50 gold.",
    )


def test_a_big_win_is_noted(transactional_db, gambler, recipe, capsys, request):
    receiver = recipe("React to a match").note_big_win
    request.addfinalizer(lambda: match_closed.disconnect(receiver))
    play_match(gambler.user, 500, wins=True)
    play_match(gambler.user, 500, wins=False)
    assert capsys.readouterr().out == "ada has won 500\n"


@pytest.fixture
def high_table(gambler, recipe):
    migration = recipe("Create a table in a migration").Migration("0002_high_table", "tavern")
    state = MigrationLoader(connection).project_state(migration.dependencies)
    migration.apply(state, connection.schema_editor())
    return Table.objects.get(slug="high")


def test_a_migration_creates_a_table_that_can_be_played(gambler, high_table):
    assert "The high table" in gambler.look(f"{GAME}?table=high").text
    assert play_match(gambler.user, 500, wins=True, table=high_table).opponent == "Hilde"


def test_only_staff_play_at_the_high_table(gambler, high_table, recipe, settings):
    recipe("Keep some users from the high table")
    settings.WUERFELKRIEG_PURSE = "recipe.GuestPurse"
    assert "This table is for staff." in gambler.look(f"{GAME}?table=high").text
    with pytest.raises(Refusal, match="for staff"):
        play_match(gambler.user, 100, wins=True, table=high_table)
    play_match(gambler.user, 100, wins=True)
    play_match(Gambler("bo", is_staff=True).user, 100, wins=True, table=high_table)


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")
@pytest.mark.parametrize("language", ["en-gb", "fr"])
def test_a_text_is_reworded_or_translated(gambler, settings, tmp_path, monkeypatch, language):
    # Languages that no other test uses, since the game remembers its texts until a restart.
    folder = tmp_path / "locale" / language[:2] / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "django.po").write_text(code_under("Translate or reword a text", "po"))
    monkeypatch.chdir(tmp_path)
    call_command("compilemessages")
    settings.LOCALE_PATHS, settings.LANGUAGE_CODE = [tmp_path / "locale"], language
    assert "Your wager" in gambler.look().text


def test_a_hosts_test_wins_and_loses_in_one_call(gambler, recipe, request):
    test = recipe("Test a win or a loss").test_a_win_pays_double
    test(*map(request.getfixturevalue, signature(test).parameters))
    assert play_match(gambler.user, 50, wins=False).state == "lost"
    assert gambler.coins == 450


def test_the_references_purse_is_the_one_that_the_bare_host_runs():
    code = (Path(__file__).parent / "bare/purses.py").read_text().replace("bare.", "bank.")
    assert code in (DOCS / "reference.md").read_text()
