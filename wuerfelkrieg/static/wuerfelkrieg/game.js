// Answers a click in one request: posts the form and swaps the stage. Without it, forms just post.
(() => {
  const stage = document.querySelector("[data-stage]");
  const announcer = document.getElementById("wk-announcer");
  const PATIENCE_MS = 15000;
  const MS_BETWEEN_TRIES = 2000;
  let isWaiting = false;

  const ask = (address, options) =>
    fetch(address, { ...options, signal: AbortSignal.timeout?.(PATIENCE_MS) });

  // A host's own layout may show the purse too.
  function showGold(text, gold) {
    for (const purse of document.querySelectorAll("[data-gold]")) {
      purse.textContent = text;
      purse.dataset.gold = gold ?? purse.dataset.gold;
    }
  }

  function announce() {
    const said = [...stage.querySelectorAll("[data-announce]")];
    said[0]?.scrollIntoView({ block: "nearest" });
    announcer.textContent = said.map((element) => element.textContent).join(" ");
  }

  function notify(template) {
    stage.querySelector(".wk-notice")?.remove();
    stage.querySelector(".wk").prepend(document.getElementById(template).content.cloneNode(true));
    announce();
  }

  function show(html) {
    stage.innerHTML = html;
    const purse = stage.querySelector("[data-gold]");
    showGold(purse.textContent, purse.dataset.gold);
    // The announcer says it all; a description would say it twice.
    const next = stage.querySelector("[autofocus]") ?? stage.querySelector(".wk-offer button:enabled");
    next?.removeAttribute("aria-describedby");
    next?.focus({ preventScroll: true });
    announce();
  }

  // The click may have counted or not. Reading the page again tells, and changes nothing.
  async function findOut(form) {
    // A roll's address names its match, which may have ended; the page's own need not.
    const address = form.matches(".wk-actions") ? form.action : location.href;
    notify("wk-unknown");
    showGold("?");
    const word = stage.querySelector("[name=word]")?.value;
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_TRIES));
      const html = await ask(address)
        .then((reply) => reply.status < 500 && reply.text())
        .catch(() => false);
      if (html === false) continue;
      const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-stage]");
      if (!fresh?.querySelector(".wk")) return location.reload();
      show(fresh.innerHTML);
      if (word) stage.querySelector("[name=word]")?.setAttribute("value", word);
      return notify("wk-known");
    }
  }

  async function post(form, button) {
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.set(button.name, button.value);
    body.set("csrfmiddlewaretoken", announcer.dataset.token);
    const reply = await ask(button?.getAttribute("formaction") ?? form.action, {
      method: "POST",
      headers: { "Wuerfelkrieg-Stage": "1" },
      body,
    });
    if (reply.status >= 500) throw new Error(reply.statusText);
    const address = reply.headers.get("Content-Location");
    // Without one, the login has ended or changed: a whole page will say so.
    if (!address) return location.reload();
    show(await reply.text());
    if (!location.href.endsWith(address)) history.replaceState(null, "", address);
  }

  stage.addEventListener("submit", (event) => {
    if (!event.target.matches(".wk-actions, .wk-offer, .wk-duels")) return;
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    event.submitter?.setAttribute("aria-busy", "true");
    post(event.target, event.submitter)
      .catch(() => findOut(event.target))
      .finally(() => (isWaiting = false));
  });
})();
