import re
import sys
from pathlib import Path

import pytest
from django.apps import apps
from django.core import checks
from django.core.management import call_command

import wuerfelkrieg
from wuerfelkrieg.models import Table
from wuerfelkrieg.purses import FieldPurse, Purse


class Pocket(Purse):
    gold = lock = move = None


class Knightly(FieldPurse):
    name = "Dame Ada"


def test_the_game_comes_from_the_wheel_and_needs_nothing_of_our_site(gambler):
    gambler.play(10)
    assert Path(wuerfelkrieg.__file__).parents[1].name in ("wheel", "site-packages")
    assert not {"casino", "marias", "axes", "whitenoise", "granian"} & set(sys.modules)


def test_migrate_leaves_one_table_with_the_usual_stakes(db):
    assert [table.offered_stakes for table in Table.objects.all()] == [
        [10, 50, 100, 250, 500, 1000]
    ]


def test_no_migration_is_left_to_make(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out


def test_the_system_checks_have_nothing_to_say(db):
    assert checks.run_checks(databases=["default"]) == []


@pytest.mark.parametrize(
    ("changes", "number", "mend"),
    [
        ({"GOLD_FIELD": "", "PURSE": ""}, "E001", "Set WUERFELKRIEG_GOLD_FIELD"),
        (
            {"GOLD_FIELD": "coins", "PURSE": "test_install.Pocket"},
            "E001",
            "or else WUERFELKRIEG_PURSE",
        ),
        ({"GOLD_FIELD": "cions", "PURSE": ""}, "E002", "an integer field"),
        ({"GOLD_FIELD": "password", "PURSE": ""}, "E002", "an integer field"),
        ({"GOLD_FIELD": "id", "PURSE": ""}, "E002", "an integer field"),
        ({"GOLD_FIELD": "", "PURSE": "nowhere.Purse"}, "E003", "dotted path"),
        ({"GOLD_FIELD": "", "PURSE": "decimal.Decimal"}, "E003", "subclass"),
        ({"GOLD_FIELD": "", "PURSE": "wuerfelkrieg.purses.Purse"}, "E003", "gold, lock and move"),
        ({"GOLD_FIELD": "", "PURSE": "wuerfelkrieg.purses.FieldPurse"}, "E001", "GOLD_FIELD"),
        ({"RETURN_TO": ""}, "E004", "'/tavern/'"),
        ({"RETURN_TO": "tavren"}, "E004", "a URL's name"),
        ({"RETURN_TO": "ftp://example.org/"}, "E004", "'/tavern/'"),
        ({"RETURN_TO": "/" + "long/" * 50}, "E004", "'/tavern/'"),
    ],
)
def test_a_wrong_setting_is_a_check_that_names_the_mend(settings, changes, number, mend):
    for name, value in changes.items():
        setattr(settings, f"WUERFELKRIEG_{name}", value)
    [error] = checks.run_checks()
    assert error.id == f"wuerfelkrieg.{number}"
    assert mend in error.hint


@pytest.mark.skipif(apps.is_installed("bare"), reason="its user has no field for gold")
def test_a_purse_may_build_on_the_gold_field(gambler, settings):
    settings.WUERFELKRIEG_PURSE = "test_install.Knightly"
    assert checks.run_checks() == []
    gambler.play(10)
    assert gambler.coins == 510
    assert "Dame Ada" in gambler.html


def test_missing_settings_are_all_named_at_once(settings):
    del settings.WUERFELKRIEG_GOLD_FIELD, settings.WUERFELKRIEG_PURSE
    del settings.WUERFELKRIEG_RETURN_TO
    assert [error.id for error in checks.run_checks()] == ["wuerfelkrieg.E001", "wuerfelkrieg.E004"]


def test_a_check_tells_when_the_templates_are_out_of_reach(settings):
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"APP_DIRS": False}]
    [error] = checks.run_checks()
    assert error.id == "wuerfelkrieg.E005"
    assert "APP_DIRS" in error.hint


@pytest.mark.parametrize("urls", ["django.contrib.auth.urls", "namespaced"])
def test_a_check_tells_when_the_urls_are_not_included_plainly(settings, urls):
    settings.ROOT_URLCONF, settings.WUERFELKRIEG_RETURN_TO = urls, "/tavern/"
    [error] = checks.run_checks()
    assert error.id == "wuerfelkrieg.E006"
    assert "include('wuerfelkrieg.urls')" in error.hint


@pytest.mark.skipif(not apps.is_installed("django.contrib.staticfiles"), reason="no staticfiles")
def test_hashed_static_files_are_collected_and_linked(gambler, settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    hashed = {"BACKEND": "django.contrib.staticfiles.storage.ManifestStaticFilesStorage"}
    settings.STORAGES = settings.STORAGES | {"staticfiles": hashed}
    call_command("collectstatic", interactive=False, ignore=["admin"], verbosity=0)
    gambler.look("/games/wuerfelkrieg.php?op=fame")
    files = re.findall(r'"/static/(.*?)"', gambler.html)
    assert any(re.fullmatch(r"wuerfelkrieg/records\.\w{12}\.css", name) for name in files)
    assert all((tmp_path / name).is_file() for name in files)
