// A key clicks the link or button that names it in data-key. The footer's switch turns that off.
(() => {
  const label = document.getElementById("hotkey-switch");
  const isOn = () => !document.documentElement.classList.contains("no-hotkeys");
  const turn = (on) => document.documentElement.classList.toggle("no-hotkeys", !on);

  try {
    turn(localStorage.getItem("hotkeys") !== "off");
  } catch {
    // A browser that refuses storage forgets the switch with the page.
  }

  if (label) {
    const box = label.querySelector("input");
    label.hidden = false;
    box.checked = isOn();
    box.addEventListener("change", () => {
      turn(box.checked);
      localStorage.setItem("hotkeys", box.checked ? "on" : "off");
    });
  }

  document.addEventListener("keydown", (event) => {
    const isModified = event.ctrlKey || event.altKey || event.metaKey;
    const isTyping = event.target.closest?.("input, textarea, select, [contenteditable]");
    if (!isOn() || isModified || isTyping || event.repeat || !event.key) return;
    const target = document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`);
    if (target) {
      event.preventDefault();
      target.click();
    }
  });
})();
