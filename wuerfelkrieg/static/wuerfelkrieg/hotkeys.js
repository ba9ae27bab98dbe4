// A key clicks the link or button that names it in data-key. #hotkey-switch turns that off.
// Loaded inside a .wk-frame, it presses only what is in that frame, and goes when the frame goes.
(() => {
  const root = document.currentScript.closest(".wk-frame") ?? document.documentElement;
  if (root.wkHasHotkeys || !root.isConnected) return;
  root.wkHasHotkeys = true;

  const FIELD = "input:not([type=checkbox], [type=radio]), textarea, select";
  const label = root.querySelector("#hotkey-switch");
  const isOn = () => !root.classList.contains("no-hotkeys");
  const turn = (on) => root.classList.toggle("no-hotkeys", !on);

  if (label) {
    try {
      turn(localStorage.getItem("hotkeys") !== "off");
    } catch {
      // A browser that refuses storage forgets the switch with the page.
    }
    const box = label.querySelector("input");
    label.hidden = false;
    box.checked = isOn();
    box.addEventListener("change", () => {
      turn(box.checked);
      localStorage.setItem("hotkeys", box.checked ? "on" : "off");
    });
  }

  // False while the focus is on one of the host's controls, or the game is covered or out of sight.
  function hasAttention(focused) {
    if (!root.contains(focused) && !focused.contains(root)) return false;
    const box = root.getBoundingClientRect();
    const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
    const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
    return root.contains(document.elementFromPoint(x, y));
  }

  function press(event) {
    const [focused] = event.composedPath();
    const isModified = event.ctrlKey || event.altKey || event.metaKey;
    const isTaken = event.defaultPrevented || focused.isContentEditable || focused.matches?.(FIELD);
    if (!isOn() || isModified || isTaken || event.repeat || !event.key) return;
    const target = root.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
    if (target && hasAttention(focused)) {
      event.preventDefault();
      target.click();
    }
  }

  addEventListener("keydown", press);
  new MutationObserver((changes, observer) => {
    if (root.isConnected) return;
    removeEventListener("keydown", press);
    observer.disconnect();
  }).observe(document, { childList: true, subtree: true });
})();
