// Keeps a second tap from doing harm, even if the next page comes between the two.
//
// - A double tap or a held key acts once.
// - A control that stakes, accepts, ends or deletes something is marked data-wk-guarded. If a tap
//   brings it under the finger, it fades in for a second, and until then ignores taps near that spot.
//   On a keyboard, the same key counts as the same spot.
//
// A script that changes the page after a tap, such as with a reply, sends a bubbling "wk-changed" event.
// Load this file before the controls and without "defer", or the second tap would get in first.
// wuerfelkrieg.php holds a copy, so use no backtick, dollar sign or backslash.
(() => {
  const frame = document.currentScript?.closest(".wk-frame");
  const root = frame ?? document.documentElement;
  if (root.wkGuardsTaps || !root.isConnected) return;
  root.wkGuardsTaps = true;
  root.setAttribute("data-wk-taps", ""); // game.css has a cruder guard for pages without this

  const DOUBLE_TAP_MS = 400;
  const ARRIVAL_MS = 1000;
  const LAYOUT_SETTLES_MS = 500;
  const LONGEST_WAIT_MS = 15000;
  const SAME_SPOT_PX = 40;
  const BUTTON = "button:not([type=button]), input[type=submit]";
  const CONTROL = BUTTON + ", a[href]:not([href^='#'])";
  // A label passes its click on to its checkbox.
  const SWITCH = "input[type=checkbox], summary";
  // LoGD's navs and Django admin's confirmations cannot carry the mark.
  const GUARDED = "[data-wk-guarded], a[href*='op=finish'], .delete-confirmation [type=submit]";

  // The last tap that counted, which may have been on the page before.

  let last, lastSwitch;

  function recall() {
    try {
      return JSON.parse(sessionStorage.getItem("wk-last-tap"));
    } catch {
      return last; // a browser that refuses storage forgets it with the page
    }
  }

  function remember(tap) {
    last = tap;
    try {
      sessionStorage.setItem("wk-last-tap", JSON.stringify(tap));
    } catch {}
  }

  last = recall();
  // After a page without this script, such as LoGD's inn, the finger may be anywhere.
  let isSpotKnown = document.readyState === "loading" && last?.page === document.referrer;

  function isSameSpot(tap, first) {
    if (tap.key || first.key) return tap.key === first.key;
    return Math.hypot(tap.x - first.x, tap.y - first.y) < SAME_SPOT_PX;
  }

  // Controls that arrive under the finger.

  const places = new WeakMap();
  const fades = new WeakMap();
  const isArriving = (control) => fades.get(control)?.currentTime < ARRIVAL_MS;
  let watchUntil = 0;
  let isWatching = false;

  // Any of a host's own controls might log the player out, if our page has moved it.
  const isGuarded = (control) =>
    root.contains(control) ? control.matches(GUARDED) : isSpotKnown && last.isOurs;

  function isUnderFinger(control, box) {
    if (!isSpotKnown) return true;
    if (last.key === "Enter") return control === document.activeElement;
    if (last.key) return last.key === control.dataset.key;
    const x = Math.max(box.left, Math.min(last.x, box.right));
    const y = Math.max(box.top, Math.min(last.y, box.bottom));
    return isSameSpot({ x, y }, last);
  }

  // Calls back for each guarded control that has appeared or moved since the last look.
  function look(onMoved) {
    for (const control of document.querySelectorAll(CONTROL)) {
      if (!isGuarded(control)) continue;
      const box = control.getBoundingClientRect();
      const place = box.width && !control.closest("details:not([open])") && box.x + " " + box.y;
      if (place && place !== places.get(control)) onMoved?.(control, box);
      places.set(control, place);
    }
  }

  function fadeIn(control, box) {
    if (control.disabled || isArriving(control) || !isUnderFinger(control, box)) return;
    const timing = { id: "wk-arriving", duration: ARRIVAL_MS, easing: "ease-in" };
    const fade = control.animate({ opacity: 0.3, offset: 0 }, timing);
    fades.set(control, fade);
    control.setAttribute("aria-disabled", "true");
    fade.finished.then(() => control.removeAttribute("aria-disabled"));
  }

  // Looks in every frame for a while, since a page may still scroll after it has changed.
  function watch() {
    watchUntil = performance.now() + LAYOUT_SETTLES_MS;
    if (isWatching) return;
    isWatching = true;
    requestAnimationFrame(function step() {
      look(fadeIn);
      if (document.readyState === "loading") watch();
      isWatching = performance.now() < watchUntil;
      if (isWatching) requestAnimationFrame(step);
    });
  }

  watch();
  root.addEventListener("wk-changed", watch);

  // Taps and keys.

  function tapOf(event) {
    // A hotkey's click is made by a script. One by Enter or Space has no detail.
    const key = event.isTrusted ? !event.detail && "Enter" : event.target.dataset?.key;
    const time = Date.now() - (performance.now() - event.timeStamp);
    const page = location.href.split("#")[0];
    return { x: event.clientX, y: event.clientY, key, time, page, isOurs: root.contains(event.target) };
  }

  function isDoubleTap(tap, switched) {
    const first = recall();
    if (!tap.isOurs || !first?.isOurs || Math.abs(tap.time - first.time) > DOUBLE_TAP_MS) return false;
    return first.isSwitch ? switched === lastSwitch : isSameSpot(tap, first);
  }

  function isTooEarly(tap, control) {
    if (isWatching) look(fadeIn); // the tap may come before the next frame
    return isArriving(control) && ((last && isSameSpot(tap, last)) || !(isSpotKnown || tap.key));
  }

  function onClick(event) {
    const tap = tapOf(event);
    const control = event.target.closest(CONTROL);
    const switched = event.target.closest(SWITCH);
    if (isDoubleTap(tap, switched) || isTooEarly(tap, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (control || switched) {
      lastSwitch = switched;
      remember({ ...tap, isSwitch: Boolean(switched) });
      isSpotKnown = true;
      look();
      watch();
    }
  }

  addEventListener("click", onClick, true);
  // With htmx or Turbo, the frame goes and the window stays.
  if (frame) {
    new MutationObserver((changes, observer) => {
      if (frame.isConnected) return;
      removeEventListener("click", onClick, true);
      observer.disconnect();
    }).observe(document, { childList: true, subtree: true });
  }

  root.addEventListener("keydown", (event) => {
    const presses = event.key === "Enter" || (event.key === " " && event.target.matches(BUTTON));
    if (event.repeat && presses && !event.target.matches("textarea")) event.preventDefault();
  }, true);

  // A posted form is busy until its reply. A script that sends a form sees to that itself.

  const busy = new Set();

  (frame ?? window).addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (event.defaultPrevented || form.method !== "post") return;
    if (busy.has(form)) return event.preventDefault();
    busy.add(form);
    button?.setAttribute("aria-busy", "true");
    const dimmed = button?.animate({ opacity: 0.55 }, { duration: 100, fill: "forwards" });
    const release = () => {
      clearTimeout(patience);
      removeEventListener("pageshow", release);
      busy.delete(form);
      button?.removeAttribute("aria-busy");
      dimmed?.cancel();
    };
    const patience = setTimeout(release, LONGEST_WAIT_MS);
    // The back button may bring this page back as it was left.
    if (document.readyState === "complete") addEventListener("pageshow", release);
  });
})();
