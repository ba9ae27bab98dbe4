// Loads a page afresh when the back button returns to it, so that it shows no old purse, dice or ticks.
// WebKit keeps a page in spite of "no-store", and htmx and Turbo keep copies of their own.
(() => {
  const root = document.currentScript.closest(".wk-frame") ?? document.documentElement;
  // Skips Turbo's preview of a page, since the real one follows.
  const isPreview = document.documentElement.hasAttribute("data-turbo-preview");
  if (root.wkWatchesBack || !root.isConnected || isPreview) return;
  root.wkWatchesBack = true;

  // Stops the browser from restoring ticks and choices in Django admin: rows may have moved since.
  function forgetChoices() {
    const choices = "#container #content :is([type=checkbox], [type=radio], select)";
    for (const choice of root.querySelectorAll(choices)) choice.setAttribute("autocomplete", "off");
  }

  if (root === document.documentElement) addEventListener("DOMContentLoaded", forgetChoices);

  function askAgain() {
    root.style.visibility = "hidden";
    // Not reload(), which could send a form again. With a fragment, this would only scroll.
    location.replace(location.href.split("#")[0]);
  }

  // Spots a copy by htmx or Turbo: it has its original's attributes, but not the property above.
  if (root.hasAttribute("data-shown")) return askAgain();
  root.setAttribute("data-shown", "");

  const onShow = (event) => event.persisted && askAgain();
  addEventListener("pageshow", onShow);
  new MutationObserver((changes, observer) => {
    if (root.isConnected) return;
    removeEventListener("pageshow", onShow);
    observer.disconnect();
  }).observe(document, { childList: true, subtree: true });
})();
