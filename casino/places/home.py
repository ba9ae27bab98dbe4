from django.utils.translation import gettext as _

from casino.places.models import HOME_PAGE
from wuerfelkrieg.formats.navs import Nav


def way_home() -> Nav:
    """For a page that would otherwise strand the player."""
    return Nav(_("C?To the casino"), HOME_PAGE)
