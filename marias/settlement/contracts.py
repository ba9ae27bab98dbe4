"""Which bets each contract pays. Branches are numbered as in docs/marias-reference.md."""

from dataclasses import replace

from .checks import hundred_is_joint
from .deal import SIDES, Deal, Side
from .hundred import Hundred, announced_hundred, quiet_hundred
from .part import Name, Part
from .rules import Rules


def parts(rules: Rules, deal: Deal) -> list[Part]:
    match deal.contract:
        case "betl":
            return [_contract("betl", "1", rules.betl, deal)]
        case "durch":
            return [_contract("durch", "1", rules.durch, deal)]
        case "game":
            return game_or_hundred(rules, deal) + seven(rules, deal)
        case "two_sevens":
            return two_sevens(rules, deal)


def game_or_hundred(rules: Rules, deal: Deal) -> list[Part]:
    """Return the plain game or the hundred that replaces it; beside sto proti, perhaps both."""
    if deal.hundred == "declarer":
        return [_announced("2a1", rules, deal, "declarer")]
    if deal.hundred == "defence":
        against = _announced("2a2", rules, deal, "defence")
        if not rules.game_beside_against:
            return [against]
        return [against, _quiet("2a3a", rules, deal, "declarer") or plain_game(rules, deal)]
    return [
        _quiet("2a3a", rules, deal, "declarer")
        or _quiet("2a3b", rules, deal, "defence")
        or plain_game(rules, deal)
    ]


def plain_game(rules: Rules, deal: Deal) -> Part:
    won = bool(deal.won) or deal.points("declarer") > deal.points("defence")
    return Part(name="game", branch="2a3c", made=won, rate=rules.game, fleks=deal.fleks.game)


def seven(rules: Rules, deal: Deal) -> list[Part]:
    """Return the part for an announced, quiet or killed seven, if there is one."""
    if deal.seven:
        return [announced_seven(rules, deal, deal.seven)]
    rate = rules.quiet_seven
    for side in SIDES:
        if deal.last_seven == f"{side}_won":
            branch = "2b3a" if side == "declarer" else "2b3b"
            return [Part(name="quiet_seven", branch=branch, side=side, made=True, rate=rate)]
        if deal.last_seven == f"{side}_killed" and rules.killed_seven:
            return [Part(name="killed_seven", branch="2b3k", side=side, made=False, rate=rate)]
    return []


def announced_seven(rules: Rules, deal: Deal, side: Side) -> Part:
    return Part(
        name="seven",
        branch="2b1" if side == "declarer" else "2b2",
        side=side,
        made=deal.last_seven == f"{side}_won",
        rate=rules.seven,
        fleks=deal.fleks.seven,
    )


def two_sevens(rules: Rules, deal: Deal) -> list[Part]:
    if hundred_is_joint(rules, deal):
        return [two_sevens_times_hundred(rules, deal)]
    hundred = _hundred_beside_two_sevens(rules, deal)
    if hundred is None:
        return [_sevens("3c3", rules, deal)]
    if hundred.branch == "3c1a" and deal.won and rules.two_sevens_mode == "multiply":
        sevens = _sevens("3c1b", rules, deal)
        factor = rules.factor_quiet
        return [replace(sevens, hundred=hundred.hundred, factor=factor, growth=hundred.growth)]
    return [_sevens(hundred.branch, rules, deal), hundred]


def two_sevens_times_hundred(rules: Rules, deal: Deal) -> Part:
    """Return dvě sedmy and a hundred as one bet, which is won only if both halves are.

    Points above a hundred never enlarge a loss.
    """
    hundred = announced_hundred(rules, deal, "declarer")
    sevens = _sevens("3a1b" if hundred.made else "3a2b", rules, deal)
    return replace(
        sevens,
        made=sevens.made and hundred.made,
        hundred=hundred,
        factor=rules.factor_hundred,
        growth=1 if hundred.made and not sevens.made else hundred.growth,
    )


def _hundred_beside_two_sevens(rules: Rules, deal: Deal) -> Part | None:
    if deal.hundred == "declarer":
        part = _announced("3a1a", rules, deal, "declarer")
        return part if part.made else replace(part, branch="3a2a")
    if deal.hundred == "defence":
        return _announced("3b", rules, deal, "defence")
    if rules.two_sevens_quiet:
        return _quiet("3c1a", rules, deal, "declarer") or _quiet("3c2", rules, deal, "defence")
    return None


def _contract(name: Name, branch: str, rate: int, deal: Deal) -> Part:
    return Part(name=name, branch=branch, made=bool(deal.won), rate=rate, fleks=deal.fleks.game)


def _sevens(branch: str, rules: Rules, deal: Deal) -> Part:
    return _contract("two_sevens", branch, rules.two_sevens, deal)


def _announced(branch: str, rules: Rules, deal: Deal, side: Side) -> Part:
    hundred = announced_hundred(rules, deal, side)
    return _hundred("hundred", branch, hundred, rules.hundred, deal.fleks.hundred)


def _quiet(branch: str, rules: Rules, deal: Deal, side: Side) -> Part | None:
    """Return the side's quiet hundred, if any. It replaces the game, so it takes its fleks."""
    if hundred := quiet_hundred(rules, deal, side):
        return _hundred("quiet_hundred", branch, hundred, rules.quiet_hundred, deal.fleks.game)
    return None


def _hundred(name: Name, branch: str, hundred: Hundred, rate: int, fleks: int) -> Part:
    return Part(
        name=name,
        branch=branch,
        side=hundred.side,
        made=hundred.made,
        rate=rate,
        fleks=fleks,
        hundred=hundred,
        growth=hundred.growth,
    )
