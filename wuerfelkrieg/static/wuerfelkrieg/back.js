// The back button must not show a purse, dice or answers of the past. WebKit keeps a page in spite
// of "no-store", and htmx and Turbo keep copies of their own. So a page that comes back asks again.
(() => {
  const root = document.currentScript.closest(".wk-frame") ?? document.documentElement;
  // Turbo's preview of a page is followed by the real one.
  const isPreview = document.documentElement.hasAttribute("data-turbo-preview");
  if (root.wkWatchesBack || !root.isConnected || isPreview) return;
  root.wkWatchesBack = true;

  function askAgain() {
    root.style.visibility = "hidden";
    // A reload could send a form again, and an address with a fragment would only scroll.
    location.replace(location.href.split("#")[0]);
  }

  // A copy has the attributes of its original, but not its properties.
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
