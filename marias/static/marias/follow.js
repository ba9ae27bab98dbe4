// Refreshes a shared page every few seconds while it is visible.
(() => {
  const PAUSE_MS = 4000;
  const TIMEOUT_MS = 15_000;
  const main = document.querySelector("main");
  const offline = document.getElementById("out-of-date");
  let shown;

  const follow = async () => {
    if (document.hidden) return;
    try {
      const response = await fetch(location.href, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (response.status === 404) return location.reload(); // the link was revoked
      if (response.redirected) history.replaceState(null, "", response.url); // the entry is gone
      if (!response.ok) throw new Error(response.statusText);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const fresh = page.querySelector("main");
      if (fresh.innerHTML !== shown) {
        shown = fresh.innerHTML;
        const slid = main.querySelector(".scrolls")?.scrollLeft;
        main.replaceChildren(...fresh.childNodes);
        main.querySelector(".scrolls")?.scrollTo({ left: slid });
      }
      offline.hidden = true;
    } catch {
      offline.hidden = false;
    }
  };

  shown = main.innerHTML;
  setInterval(follow, PAUSE_MS);
  document.addEventListener("visibilitychange", follow);
})();
