// Answers a click in one request: posts the form and swaps the stage. Without it, forms just post.
(() => {
  const root = document.currentScript.closest(".wk-frame") ?? document;
  const stage = root.querySelector("[data-stage]");
  if (stage.wkIsSwapped) return;
  stage.wkIsSwapped = true;

  const announcer = root.querySelector("#wk-announcer");
  const PATIENCE_MS = 15000;
  const MS_BETWEEN_TRIES = 2000;
  let isWaiting = false;

  const ask = (address, options) =>
    fetch(address, { ...options, signal: AbortSignal.timeout?.(PATIENCE_MS) });

  // With htmx or Turbo, the player may be on another page by the time a reply comes.
  const reload = () => stage.isConnected && location.reload();

  // A host's own layout may show the purse too.
  function showGold(text, gold) {
    for (const purse of document.querySelectorAll("[data-gold]")) {
      purse.textContent = text;
      purse.dataset.gold = gold ?? purse.dataset.gold;
    }
  }

  function announce() {
    const said = [...stage.querySelectorAll("[data-announce]")];
    announcer.textContent = said.map((element) => element.textContent).join(" ");
  }

  function notify(template) {
    stage.querySelector(".wk-notice")?.remove();
    stage.querySelector(".wk-below").before(root.querySelector(template).content.cloneNode(true));
    announce();
  }

  function show(html) {
    const wasRolling = stage.querySelector(".wk-felt + .wk-actions");
    // A page that shrinks would scroll, and take the buttons from under the finger.
    stage.style.minHeight = wasRolling ? `${stage.offsetHeight}px` : "";
    stage.innerHTML = html;
    // A refusal comes into view by itself.
    const isRefused = stage.querySelector(".wk-notice") && !stage.querySelector(".wk-felt");
    if (!wasRolling && !isRefused) {
      stage.querySelector("[data-announce]")?.scrollIntoView({ block: "nearest" });
    }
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
    notify("#wk-unknown");
    showGold("?");
    const word = stage.querySelector("[name=word]")?.value;
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, MS_BETWEEN_TRIES));
      const html = await ask(address)
        .then((reply) => reply.status < 500 && reply.text())
        .catch(() => false);
      if (html === false) continue;
      const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(".wk");
      if (!fresh) return reload();
      show(fresh.closest("[data-stage]").innerHTML);
      if (word) stage.querySelector("[name=word]")?.setAttribute("value", word);
      return notify("#wk-known");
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
    if (!address) return reload();
    show(await reply.text());
    if (stage.isConnected && !location.href.endsWith(address)) {
      history.replaceState(history.state, "", address); // the state is the host's
    }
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
