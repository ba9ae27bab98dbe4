import pytest

from casino.accounts.importing.display_names import PALETTES, display_name
from casino.logd.passwords import Edition
from wuerfelkrieg.formats import colours


@pytest.mark.parametrize(
    ("edition", "name", "expected"),
    [
        ("0.9.7", "`aGrün `LAlrik`", "`aGrün `LAlrik`"),
        ("1.x", "`^Sir `JAlrik`0", "`^Sir `!Alrik`0"),
        ("nb", "``J `bAlrik", "``J `bAlrik"),
        ("ds", "`wEis`Afee`QFeuer", "`#Eis`4fee`QFeuer"),
        ("ds", "`ÖRot", "`$Rot"),
        ("ds", "²#FE0000;Rot ²#0f0;Grün", "`$Rot `@Grün"),
        ("ds", "³#ff0000;Morgen#ffff00;rot³`0", "`$Morgen`^rot`0"),
        ("ds", "Eva² #fff; 2³", "Eva² #fff; 2³"),
        ("ds", "²#000;Nacht", "`TNacht"),
    ],
)
def test_a_colour_that_we_lack_becomes_the_nearest_that_we_have(edition, name, expected):
    assert display_name(name, Edition(edition)) == expected


@pytest.mark.parametrize("edition", [Edition.V1X, Edition.DS])
def test_no_colour_code_of_an_edition_is_left_to_print(edition):
    shown = {colours.to_plain(display_name(f"`{code}x", edition)) for code in PALETTES[edition]}

    assert shown == {"x"}


@pytest.mark.parametrize("name", ["", "`^ `0", "x" * 256])
def test_a_blank_or_overlong_name_gives_way_to_the_login(name):
    assert display_name(name, Edition.V097) == ""


def test_control_characters_are_dropped():
    assert display_name("Al\0rik\r\n", Edition.V097) == "Alrik"
