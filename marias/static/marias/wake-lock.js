// Offers the switch "Keep the screen on" where the browser has a wake lock, and remembers it.
// A lock ends when its page is left or hidden, so each page asks for a new one.
(() => {
  if (!navigator.wakeLock) return;
  const STORE = "marias-wake-lock";
  const label = document.getElementById("wake-lock");
  const [box, refusal] = label.querySelectorAll("input, small");
  let lock;

  async function applySwitch() {
    if (box.checked && !document.hidden && (!lock || lock.released)) {
      lock = await navigator.wakeLock.request("screen").catch(() => null);
    }
    if (!box.checked) await lock?.release();
    refusal.hidden = !box.checked || Boolean(lock);
  }

  // One call at a time, or two could each take a lock, and one would never be released.
  let queue = Promise.resolve();
  const update = () => (queue = queue.then(applySwitch));

  try {
    box.checked = localStorage.getItem(STORE) === "true";
    box.addEventListener("change", () => localStorage.setItem(STORE, box.checked));
  } catch {} // without storage, the switch lasts as long as the page
  label.hidden = false;
  box.addEventListener("change", update);
  document.addEventListener("visibilitychange", update);
  addEventListener("click", update); // a browser that refused may agree after a tap
  update();
})();
