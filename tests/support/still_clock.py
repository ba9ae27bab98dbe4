"""Taps at exact times without sleeping: the page's clock moves only when a test says so."""

DOUBLE_TAP_MS, TWO_TAPS_MS, A_WHILE_MS = 300, 500, 1000

STILL_CLOCK = """{
    Date.now = performance.now = () => Number(localStorage.now ?? 0);
    Object.defineProperty(Event.prototype, "timeStamp", { get: Date.now });
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, options) {
        const animation = animate.call(this, frames, options);
        if (options.id === "wk-arriving") animation.pause();
        return animation;
    };
    addEventListener("beforeunload", () => (window.isLeaving = true));
    addEventListener("submit", (event) => (window.isLeaving = !event.defaultPrevented));
}"""
MOVE_CLOCK = """async (step) => {
    await new Promise(requestAnimationFrame);
    localStorage.now = Date.now() + step;
    for (const animation of document.getAnimations()) {
        if (animation.id !== "wk-arriving") continue;
        animation.currentTime += step;
        if (animation.currentTime >= animation.effect.getTiming().duration) animation.finish();
    }
    await new Promise(requestAnimationFrame);
}"""
IS_AT_REST = """() => !window.isLeaving && document.readyState === "complete"
    && !document.querySelector("[aria-busy]")"""
BRING_INTO_VIEW = """(control) => {
    control.scrollIntoView({ block: "nearest" });
    const box = control.getClientRects()[0];
    return [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
}"""


def wait(page, milliseconds):
    page.evaluate(MOVE_CLOCK, milliseconds)


def await_reply(page):
    """Wait until what the last tap has asked for, if anything, is on the screen."""
    page.wait_for_function(IS_AT_REST, polling=5)


def spot_of(control):
    """The control's middle, after scrolling no further than needed to see it."""
    return tuple(control.evaluate(BRING_INTO_VIEW))


def tap_at(page, spot):
    is_phone = page.viewport_size["width"] < 500
    (page.touchscreen.tap if is_phone else page.mouse.click)(*spot)
    await_reply(page)


def tap(page, control, after=A_WHILE_MS):
    wait(page, after)
    tap_at(page, spot_of(control))
