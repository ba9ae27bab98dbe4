// Gives the game's buttons hotkeys inside LoGD, which has them for navs only, and stops a held key
// from repeating. LoGD listens for "keypress", which does not follow a prevented "keydown".
document.addEventListener("keydown", (event) => {
  const isModified = event.ctrlKey || event.altKey || event.metaKey;
  const isTyping = event.target.closest("input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]");
  if (isModified || isTyping || !/^[a-z0-9]$/i.test(event.key)) return;
  const button = document.querySelector(".wk [data-key='" + event.key.toLowerCase() + "']");
  if (button || event.repeat) event.preventDefault();
  if (button && !event.repeat) button.click();
});
