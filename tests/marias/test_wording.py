import pytest
from django.utils import translation

from marias.bills import draw_up
from marias.settlement import Rules
from marias.wording import DealWording

HUNDRED_AND_SEVEN = {
    "contract": "game",
    "red": True,
    "hundred": "declarer",
    "seven": "declarer",
    "last_seven": "declarer_won",
    "fleks": {"hundred": 1},
    "cards": {"declarer": 70, "defence": 20},
    "marriages": {"declarer": [40, 20]},
}


def bill(deal, **rules):
    wording = DealWording(draw_up(Rules.from_dict(rules), 20, deal), "Kč")
    lines = [line for heading, reasons in wording.sections for line in (heading, *reasons)]
    lines += [*wording.closing, (wording.verdict,)]
    return [" ".join(" | ".join(filter(None, line)).split()) for line in lines]


def test_the_worked_example_of_the_manual_explains_every_step():
    assert bill(HUNDRED_AND_SEVEN) == [
        "Hundred made | +6.40 Kč",
        "Rate: 4 × 0.20 Kč | 0.80 Kč",
        "130 points, 30 over a hundred",
        "3 steps of ten, each adds the rate | × 4",
        "Flek | × 2",
        "Seven made | +0.40 Kč",
        "Rate: 2 × 0.20 Kč | 0.40 Kč",
        "Together | +6.80 Kč",
        "Hearts are trumps | × 2",
        "The declarer gets 27.20 Kč. The two defenders pay 13.60 Kč each.",
    ]


QUIET = {"cards": {"declarer": 70, "defence": 20}, "marriages": {"declarer": [40]}}
DEFENDED = {"cards": {"declarer": 20, "defence": 70}, "marriages": {"defence": [40]}}
TWO_SEVENS = QUIET | {"contract": "two_sevens", "won": True}


@pytest.mark.parametrize(
    ("deal", "rules", "title"),
    [
        ({"won": True}, {}, "Game"),
        (HUNDRED_AND_SEVEN, {}, "Hundred & seven ♥"),
        (QUIET | {"red": True}, {}, "Quiet hundred ♥"),
        (QUIET | {"seven": "declarer"}, {}, "Seven + Quiet hundred"),
        (DEFENDED, {}, "Quiet hundred of the defence"),
        (DEFENDED | {"hundred": "defence"}, {}, "Hundred against"),
        (DEFENDED | {"hundred": "defence"}, {"preset": "csm_voleny"}, "Game + Hundred against"),
        ({"won": True, "seven": "defence"}, {}, "Game + Seven against"),
        ({"won": True, "last_seven": "declarer_won"}, {}, "Game + Quiet seven"),
        (TWO_SEVENS, {}, "Two sevens + Quiet hundred"),
        (TWO_SEVENS, {"two_sevens_mode": "multiply"}, "Two sevens + Quiet hundred"),
        (TWO_SEVENS | {"hundred": "declarer"}, {"two_sevens_mode": "multiply"}, "Two sevens & 100"),
    ],
)
def test_a_title_names_every_bet_that_was_paid(deal, rules, title):
    settled = draw_up(Rules.from_dict(rules), 20, {"contract": "game"} | deal)
    assert DealWording(settled, "Kč").title == title


def test_a_cap_says_what_the_deal_would_have_cost():
    assert "The cap instead of 13.60 Kč | +10.00 Kč" in bill(HUNDRED_AND_SEVEN, limit=50)
    raised = bill(HUNDRED_AND_SEVEN | {"both_flekked": True}, limit=50, limit_raised=60)
    assert "The raised cap instead of 13.60 Kč, as both defenders flekked | +12.00 Kč" in raised


def test_a_lost_hundred_says_which_points_counted():
    deal = {
        "contract": "game",
        "hundred": "declarer",
        "cards": {"declarer": 70, "defence": 20},
        "marriages": {"declarer": [20, 20], "defence": [20]},
    }
    assert bill(deal, preset="pub") == [
        "Hundred lost | −2.40 Kč",
        "Rate: 4 × 0.20 Kč | 0.80 Kč",
        "Of 110 points, 90 count: one marriage only",
        "90 points, 10 short of a hundred",
        "The opponents' marriages add 20",
        "3 steps of ten, one fewer by the rules, each adds the rate | × 3",
        "The declarer pays 4.80 Kč. The two defenders get 2.40 Kč each.",
    ]
    assert "Only 90 points; the opponents took 20" in bill(deal, lost_basis="opponents")


def test_lost_sevens_say_why_their_hundred_has_no_steps():
    deal = HUNDRED_AND_SEVEN | {"contract": "two_sevens", "won": False}
    deal |= {"seven": None, "last_seven": None, "fleks": {}}
    assert bill(deal, two_sevens_mode="multiply")[:-1] == [
        "Two sevens with a hundred lost | −32.00 Kč",
        "Rate: 40 × 0.20 Kč | 8.00 Kč",
        "The hundred multiplies the two sevens | × 4",
        "130 points, 30 over a hundred",
        "The sevens failed, so the steps do not count",
        "Hearts change nothing under these rules",
    ]


def test_parts_that_cancel_out_cost_nobody_anything():
    deal = {"contract": "game", "won": True, "last_seven": "defence_won"}
    assert bill(deal)[-1] == "It comes out even: nobody pays."


def test_the_bill_says_where_a_flek_on_the_game_went_under_a_hundred_against():
    deal = {"contract": "game", "hundred": "defence", "fleks": {"game": 1}}
    deal |= {"cards": {"declarer": 30, "defence": 60}, "marriages": {"defence": [40]}}
    lapsed = "The fleks on the game do not count: the hundred against replaces it"
    assert lapsed in bill(deal)
    beside = bill(deal, game_beside_against=True)
    assert lapsed not in beside
    assert "Flek | × 2" in beside


def test_a_czech_bill_uses_the_words_of_the_game():
    with translation.override("cs"):
        lines = bill({"contract": "betl", "won": False, "fleks": {"game": 3}})
    assert lines[0] == "Prohraný betl | −8,00 Kč"
    assert "Tutti (3 fleky) | × 8" in lines
