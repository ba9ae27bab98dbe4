// Posts the game's forms without loading a page, and swaps in the new stage: game, navs and purse.
// It throws the dice while a roll is on its way, and finds out what happened if a reply gets lost.
(() => {
  const root = document.currentScript.closest(".wk-frame") ?? document;
  const stage = root.querySelector("[data-stage]");
  if (stage.wkIsSwapped) return;
  stage.wkIsSwapped = true;

  const announcer = root.querySelector("#wk-announcer");
  const PATIENCE_MS = 15000;
  const MS_BETWEEN_TRIES = 2000;
  const THROW_MS = 540; // as in game.css
  const SHORTEST_LANDING_MS = 180;
  const ROLL_FORM = ".wk-felt + .wk-actions";
  const wantsCalm = matchMedia("(prefers-reduced-motion: reduce)");
  let isWaiting = false;
  let thrownAt;

  const ask = (address, options) =>
    fetch(address, { ...options, signal: AbortSignal.timeout?.(PATIENCE_MS) });

  // Reloads the page, unless htmx or Turbo has taken the player elsewhere meanwhile.
  const reload = () => stage.isConnected && location.reload();

  // Updates every purse on the page: a host's own layout may show one too.
  function showGold(text, gold) {
    for (const purse of document.querySelectorAll("[data-gold]")) {
      purse.textContent = text;
      purse.dataset.gold = gold ?? purse.dataset.gold;
    }
  }

  // Spins the dice with blank faces, since only the reply knows how they fall.
  function throwDice() {
    if (wantsCalm.matches) return;
    thrownAt = performance.now();
    stage.querySelector(".wk-felt").classList.add("wk-flying");
    stage.querySelectorAll(".wk-pairs svg").forEach((die, index) => {
      const turn = index % 2 ? "-360deg" : "360deg";
      // It starts slightly turned, so that the very first frame shows a move.
      const timing = { duration: 380 + 25 * index, iterations: Infinity, iterationStart: 0.04 };
      die.animate({ rotate: ["0deg", turn] }, timing);
    });
  }

  // Makes the next dice land in what is left of the throw's time, so a slow line adds little to it.
  function timeLanding() {
    const flown = thrownAt ? performance.now() - thrownAt : 0;
    stage.style.setProperty("--wk-landing", Math.max(THROW_MS - flown, SHORTEST_LANDING_MS) / THROW_MS);
    thrownAt = undefined;
  }

  // Stops the spin and shows the old faces again, when no reply has come.
  function putDiceBack() {
    thrownAt = undefined;
    stage.querySelector(".wk-flying")?.classList.remove("wk-flying");
    for (const die of stage.querySelectorAll(".wk-pairs svg")) {
      for (const spin of die.getAnimations()) spin.cancel();
    }
  }

  // Tells screen readers what is new, and taps.js that controls may have moved.
  function announce() {
    stage.dispatchEvent(new Event("wk-changed", { bubbles: true }));
    const said = [...stage.querySelectorAll("[data-announce]")];
    announcer.textContent = said.map((element) => element.textContent).join(" ");
  }

  function notify(template) {
    stage.querySelector(".wk-notice")?.remove();
    stage.querySelector(".wk-below").before(root.querySelector(template).content.cloneNode(true));
    announce();
  }

  function show(html) {
    const wasRolling = stage.querySelector(ROLL_FORM);
    // Keeps the height during a match: a page that shrinks would scroll "Roll" from under the finger.
    stage.style.minHeight = wasRolling ? `${stage.offsetHeight}px` : "";
    timeLanding();
    stage.innerHTML = html;
    // A refusal's notice clings to the window's edge, and needs no scrolling.
    const isRefused = stage.querySelector(".wk-notice") && !stage.querySelector(".wk-felt");
    if (!wasRolling && !isRefused) {
      stage.querySelector("[data-announce]")?.scrollIntoView({ block: "nearest" });
    }
    const purse = stage.querySelector("[data-gold]");
    showGold(purse.textContent, purse.dataset.gold);
    // Moves the focus on. Its description goes, since the announcer reads out the same text.
    const next = stage.querySelector("[autofocus]") ?? stage.querySelector(".wk-offer button:enabled");
    next?.removeAttribute("aria-describedby");
    next?.focus({ preventScroll: true });
    announce();
  }

  // After a lost reply, reads the page until it answers, to learn whether the click counted.
  async function findOut(form) {
    // After a roll, read the roll's address: only that leads to the match if it has ended.
    const address = form.matches(".wk-actions") ? form.action : location.href;
    putDiceBack();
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
    // Without this header the login has ended or changed, and a whole page will say so.
    if (!address) return reload();
    show(await reply.text());
    if (stage.isConnected && !location.href.endsWith(address)) {
      history.replaceState(history.state, "", address); // keeps the host's own state
    }
  }

  stage.addEventListener("submit", (event) => {
    if (!event.target.matches(".wk-actions, .wk-offer")) return;
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    event.submitter?.setAttribute("aria-busy", "true");
    if (event.target.matches(ROLL_FORM)) throwDice();
    post(event.target, event.submitter)
      .catch(() => findOut(event.target))
      .finally(() => (isWaiting = false));
  });
})();
