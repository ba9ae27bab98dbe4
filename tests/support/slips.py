"""Slips of the finger on every control of a page, and what they cost."""

from django.contrib.sessions.models import Session

from casino.accounts.models import Entry
from tests.support.still_clock import A_WHILE_MS, TWO_TAPS_MS, spot_of, tap_at, wait
from wuerfelkrieg.models import Duel, Match

PHONES = {"360x640": {"width": 360, "height": 640}, "390x664": {"width": 390, "height": 664}}
CONTROLS = ":is(a[href], button:enabled, summary):visible"
# The footer and the navs to the records are the same on every page, so one page tries them.
RECORDS = ", ".join(
    f"nav [href*='op={op}']" for op in ("rules", "matches", "luck", "fame", "check")
)
OWN_CONTROLS = f"{CONTROLS}:not(footer *, {RECORDS})"
ACTING_CONTROLS = ":is(a[href*='op=finish'], button:enabled):visible"
# Following a link that only reads would take time, and show nothing.
FOLLOW_NO_LINKS = """() => addEventListener("click", (event) => {
    if (event.target.closest("a:not([href*='op=finish'])")) event.preventDefault();
})"""


def what_counts():
    """All that a slip must not change. A roll costs nothing, since the dice are fixed."""
    return {
        "gold": Entry.objects.count(),
        "matches": list(Match.objects.order_by("pk").values_list("state", flat=True)),
        "duels": list(Duel.objects.order_by("pk").values_list("state", flat=True)),
        "logins": Session.objects.count(),
    }


def cost_of_tap(page, spot):
    before = what_counts()
    page.evaluate(FOLLOW_NO_LINKS)
    tap_at(page, spot)
    return [name for name, now in what_counts().items() if now != before[name]]


class Slips:
    """`set_scene()` makes a new player's state, and returns a function that opens their page."""

    def __init__(self, page, set_scene):
        self.page, self.set_scene, self.state_as_set = page, set_scene, None

    def of_second_taps(self, selector=OWN_CONTROLS):
        """Taps each control twice, half a second apart. Returns what the second taps changed."""
        costs = {}
        for number in range(self.open().locator(selector).count()):
            control = (self.open() if number else self.page).locator(selector).nth(number)
            wait(self.page, A_WHILE_MS)
            label, spot = f"{number}: {control.inner_text()}", spot_of(control)
            tap_at(self.page, spot)
            wait(self.page, TWO_TAPS_MS)
            costs[label] = cost_of_tap(self.page, spot)
        assert costs
        return {label: cost for label, cost in costs.items() if cost}

    def of_taps_from_elsewhere(self):
        """Taps each control half a second after a first tap on a page that is not ours."""
        controls, costs, is_fresh = self.open().locator(ACTING_CONTROLS), {}, True
        wait(self.page, TWO_TAPS_MS)
        for number in range(controls.count()):
            if not is_fresh:
                wait(self.open(), TWO_TAPS_MS)
            control = controls.nth(number)
            label, is_fresh = f"{number}: {control.inner_text()}", control.is_disabled()
            costs[label] = cost_of_tap(self.page, spot_of(control))
        assert costs
        return {label: cost for label, cost in costs.items() if cost}

    def open(self):
        if self.state() != self.state_as_set:
            self.open_page, self.state_as_set = self.set_scene(), self.state()
        self.open_page()
        return self.page

    def state(self):
        untold = Duel.objects.filter(is_untold=True).count()
        return what_counts(), untold, list(Match.objects.values_list("throws"))
