from wuerfelkrieg.models import Table
from wuerfelkrieg.records.models import RANKED_BY
from wuerfelkrieg.records.rankings import Place, standings, top_ten
from wuerfelkrieg.records.screens.building import page
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.ui.visit import Visit


def hall_of_fame(visit: Visit, table: Table) -> Screen:
    """Rank the players of the visitor's circle, and add the visitor's own line below the best."""
    player, circle = visit.purse.player, visit.purse.circle
    this_week = visit.fields.get("period") != "all"
    own = standings(circle, this_week=this_week).filter(player=player).first()
    rankings = {
        by: top_ten(by, this_week=this_week, circle=circle, among=visit.who_ranks())
        for by in RANKED_BY
    }
    for by, places in rankings.items():
        if own and places and all(place.player != player for place in places):
            places.append(Place(None, player, getattr(own, by)))
    query = {} if this_week else {"period": "all"}
    return page("fame", table, query, rankings=rankings, this_week=this_week, player=player)
