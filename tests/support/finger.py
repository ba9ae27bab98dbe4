"""A player who taps one spot of the screen, and does not look."""

from tests.support.browser import expect

PAUSE_MS = 500


class Finger:
    """It rests on the "Roll" button of the page as it is now."""

    def __init__(self, page):
        self.page, self.roll = page, page.locator(".wk-actions .wk-primary")
        page.wait_for_timeout(PAUSE_MS)
        self.box = self.roll.bounding_box()

    def tap(self):
        self.page.mouse.click(self.box["x"] + 20, self.box["y"] + self.box["height"] / 2)
        self.page.wait_for_timeout(PAUSE_MS)

    def tap_to_see(self, selector, text):
        """The tap must land, and "Roll" must stay where it is."""
        self.tap()
        expect(self.page.locator(selector)).to_contain_text(text)
        self.check_place()

    def check_place(self):
        self.page.wait_for_load_state()
        box = self.roll.bounding_box()
        assert box == self.box, f"it moved from {self.box} to {box}"

    def tap_past_the_end(self):
        self.tap()
        expect(self.page.locator(".wk-outcome")).to_be_visible()
        self.tap()
        self.tap()
