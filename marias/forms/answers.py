"""Converts the deal form's answers to the deal that the settlement reads, and back.

Questions that a contract does not need are hidden by deal-form.css, but the browser still sends
them. So an answer is read only where its question shows.
"""

from collections.abc import Mapping
from typing import Any

from marias.bids import BIDS, bid_of
from marias.settlement import Rules
from marias.settlement.deal import CARD_POINTS, MARRIAGE, SIDES, TRUMP_MARRIAGE

TWENTIES = ("20a", "20b", "20c")
UNCOUNTED = {"won": True, "lost": False}


def to_deal(rules: Rules, answers: Mapping[str, Any]) -> dict[str, Any]:
    """Return the deal that these answers describe, for `Deal.from_dict`."""
    bid = BIDS[answers["bid"]]
    deal: dict[str, Any] = {"contract": bid.contract}
    if bid.contract != "game":
        deal["won"] = UNCOUNTED.get(answers["result"])
    if bid.contract in ("game", "two_sevens"):
        deal["red"] = answers["red"]
        deal["hundred"] = _announcer(bid.hundred, answers.get("hundred_against"))
        if bid.contract == "game" or deal["hundred"] or rules.two_sevens_quiet:
            deal |= _points(deal, answers)
    if bid.contract == "game":
        deal["seven"] = _announcer(bid.seven, answers.get("seven_against"))
        deal["last_seven"] = _last_seven(deal, answers)
    deal["fleks"] = {bet: answers.get(f"{bet}_fleks") or 0 for bet in _bets(rules, deal)}
    deal["both_flekked"] = bool(answers.get("both_flekked")) and any(deal["fleks"].values())
    return deal


def from_deal(deal: Mapping[str, Any]) -> dict[str, Any]:
    """Return the answers that give this deal, to fill in the form that corrects it."""
    seven, last_seven = deal.get("seven"), deal.get("last_seven")
    answers = {
        "bid": bid_of(deal),
        "red": deal.get("red"),
        "hundred_against": deal.get("hundred") == "defence",
        "seven_against": seven == "defence",
        "quiet_seven": last_seven if last_seven and not seven else "",
        "both_flekked": deal.get("both_flekked"),
    } | {f"{bet}_fleks": count for bet, count in deal.get("fleks", {}).items()}
    if seven:
        answers[seven_question(deal)] = "won" if last_seven == f"{seven}_won" else "lost"
    if deal.get("won") is not None:
        answers["points" if deal["contract"] == "game" else "result"] = (
            "won" if deal["won"] else "lost"
        )
    if points := deal.get("cards") or deal.get("totals"):
        answers |= {"points": points["declarer"], "defence_points": points["defence"]}
    for side, laid in deal.get("marriages", {}).items():
        trumps = ["40"] * laid.count(TRUMP_MARRIAGE)
        answers[f"{side}_marriages"] = [*trumps, *TWENTIES[: laid.count(MARRIAGE)]]
        if side == deal.get("hundred") and trumps:
            answers["first_marriage"] = laid[0]
    return answers


def seven_question(deal: Mapping[str, Any]) -> str:
    """Return the name of the field that asks whether the announced seven was made.

    There are two, since "made" is preselected only where the points were counted.
    """
    return "seven_result" if deal.get("won") is None else "uncounted_seven"


def _announcer(declarer: bool, defence: bool | None) -> str | None:
    return "declarer" if declarer else "defence" if defence else None


def _points(deal: Mapping[str, Any], answers: Mapping[str, Any]) -> dict[str, Any]:
    if answers["points"] in UNCOUNTED:
        is_plain_game = deal["contract"] == "game" and not deal["hundred"]
        return {"won": UNCOUNTED[answers["points"]]} if is_plain_game else {}
    own = int(answers["points"]) if answers["points"] else None
    if "defence_points" in answers:
        totals = {"declarer": own, "defence": answers["defence_points"]}
        return {} if set(totals.values()) == {None} else {"totals": totals}
    return {
        "cards": None if own is None else {"declarer": own, "defence": CARD_POINTS - own},
        "marriages": {side: _marriages(side, deal["hundred"], answers) for side in SIDES},
    }


def _marriages(side: str, announcer: str | None, answers: Mapping[str, Any]) -> list[int]:
    ticked = set(answers[f"{side}_marriages"])
    twenty_first = side == announcer and answers.get("first_marriage") == "20"
    laid = [TRUMP_MARRIAGE if tick == "40" else MARRIAGE for tick in ticked]
    return sorted(laid, reverse=not twenty_first)


def _last_seven(deal: Mapping[str, Any], answers: Mapping[str, Any]) -> str | None:
    if announcer := deal["seven"]:
        return f"{announcer}_won" if answers[seven_question(deal)] == "won" else None
    return answers["quiet_seven"] or None


def _bets(rules: Rules, deal: Mapping[str, Any]) -> list[str]:
    """Return the bets of this deal that can be flekked."""
    hundred = deal.get("hundred")
    if deal["contract"] == "game":
        game = hundred != "declarer"
    else:
        game = True
        if hundred == "declarer" and rules.two_sevens_mode == "multiply":
            hundred = None
    bets = {"game": game, "hundred": hundred, "seven": deal.get("seven")}
    return [bet for bet, stands in bets.items() if stands]
