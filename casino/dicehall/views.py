from casino.accounts.panels import top_up_panel
from casino.dicehall.visits import SiteVisit
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.views import GameView


class SiteGameView(GameView):
    visit_class = SiteVisit
    template_name = "dicehall/game.html"
    stage_template_name = "dicehall/stage.html"

    def before_offer(self, screen: Screen) -> str:
        return top_up_panel(self.request, self.folder + screen.address)
