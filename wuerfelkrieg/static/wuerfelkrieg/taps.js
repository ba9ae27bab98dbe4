// A double tap or a held key acts once, even if the next page comes between the two.
// Load it before the controls and without "defer", or the second tap would get in first.
// Loaded inside a .wk-frame, it guards that frame alone, and goes when the frame goes.
(() => {
  const root = document.currentScript?.closest(".wk-frame") ?? window;
  if (root.wkGuardsTaps) return;
  root.wkGuardsTaps = true;

  const ONE_INTENT_MS = 400;
  const SAME_SPOT_PX = 40;
  const LONGEST_WAIT_MS = 15000;
  const BUTTON = "button:not([type=button]), input[type=submit]";
  // A label passes its click on to its checkbox.
  const SWITCH = "input[type=checkbox], summary";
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

  function isEcho(tap, first, switched) {
    if (!first || Math.abs(tap.time - first.time) > ONE_INTENT_MS) return false;
    if (tap.key || first.key) return tap.key === first.key;
    if (first.isSwitch) return switched === lastSwitch;
    const isNear = Math.hypot(tap.x - first.x, tap.y - first.y) < SAME_SPOT_PX;
    return isNear || (tap.isButton && first.isButton);
  }

  root.addEventListener("click", (event) => {
    const isButton = Boolean(event.target.closest(BUTTON));
    const switched = event.target.closest(SWITCH);
    const time = Date.now() - (performance.now() - event.timeStamp);
    // A hotkey's click is made by a script.
    const key = event.isTrusted ? undefined : event.target.dataset?.key;
    const { clientX: x, clientY: y } = event;
    const tap = { time, x, y, key, isButton, isSwitch: Boolean(switched) };
    if (isEcho(tap, recall(), switched)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (isButton || switched || event.target.closest("a[href]:not([href^='#'])")) {
      lastSwitch = switched;
      remember(tap);
    }
  }, true);

  root.addEventListener("keydown", (event) => {
    const presses = event.key === "Enter" || (event.key === " " && event.target.matches(BUTTON));
    if (event.repeat && presses && !event.target.matches("textarea")) event.preventDefault();
  }, true);

  // A posted form is busy until its reply. A script that sends one itself sees to that itself.
  const busy = new Set();

  root.addEventListener("submit", (event) => {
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
