from dataclasses import replace

from django.contrib.messages import get_messages

from casino.accounts.top_up import top_up_panel
from casino.dicehall.visits import SiteVisit
from wuerfelkrieg.purses import Purse
from wuerfelkrieg.ui.rendering import Screen
from wuerfelkrieg.views import GameView


class SiteGameView(GameView):
    visit_class = SiteVisit
    template_name = "dicehall/game.html"
    stage_template_name = "dicehall/stage.html"

    def advice_on_gold(self, screen: Screen) -> str:
        return top_up_panel(self.request, self.folder + screen.address)

    def stage(self, purse: Purse, screen: Screen, token: str = "") -> str:
        # Django's messages belong to a whole page, which is when forms need their token.
        if token:
            said = [*map(str, get_messages(self.request)), screen.notice]
            screen = replace(screen, notice=" ".join(said).strip())
        return super().stage(purse, screen, token)
