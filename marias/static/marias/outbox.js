// Sends an entry until the server has answered. Meanwhile the browser stores it, so that it outlives
// the page, and a dialog holds up the next one. The form's key makes it count once.
(() => {
  const dialog = document.getElementById("outbox");
  const form = document.querySelector("[data-live-form][method=post]");
  const PATIENCE_MS = 15_000;
  const MS_BETWEEN_TRIES = 3000;
  const [RECORDED, LOGIN_NEEDED, NOT_TAKEN] = [204, 403, 409];
  // The entry is the address that opens its form with its answers.
  let entry = null;
  let isStored = false;
  let isSending = false;
  let isLeaving = false;
  let timer;

  function recall() {
    try {
      return localStorage.getItem(dialog.dataset.store);
    } catch {
      return null;
    }
  }

  function store() {
    try {
      localStorage.setItem(dialog.dataset.store, entry);
      isStored = true;
    } catch {
      isStored = false; // it waits for as long as the page is open
    }
  }

  function forget() {
    if (recall() === entry) localStorage.removeItem(dialog.dataset.store);
    entry = null;
    clearTimeout(timer);
  }

  function setBusy(isBusy) {
    if (form) Object.assign(form, { inert: isBusy, ariaBusy: isBusy ? "true" : null });
  }

  const explain = () => entry && !isLeaving && !dialog.open && dialog.showModal();

  function discard() {
    forget();
    dialog.close();
    setBusy(false);
    const unsaved = form?.querySelector("#unsaved");
    if (unsaved && location.search) unsaved.textContent = unsaved.dataset.plain;
  }

  function post(address) {
    const { origin, pathname, searchParams: body } = new URL(address);
    body.set("csrfmiddlewaretoken", dialog.querySelector("[name=csrfmiddlewaretoken]").value);
    return fetch(origin + pathname, {
      method: "POST",
      headers: { "Marias-Outbox": "1" },
      body,
      redirect: "error",
      signal: AbortSignal.timeout?.(PATIENCE_MS),
    });
  }

  async function send(mayAskForLogin = true) {
    if (!entry || isSending || isLeaving) return;
    if (isStored && recall() !== entry) return discard(); // another tab has seen to it
    const sent = entry;
    clearTimeout(timer);
    timer = setTimeout(explain, MS_BETWEEN_TRIES);
    isSending = true;
    const status = await post(sent).then((reply) => reply.status, () => null);
    isSending = false;
    // It was discarded on its way, and another may be waiting by now.
    if (entry !== sent) return send();

    const isAnswered = status === RECORDED || status === NOT_TAKEN;
    isLeaving = isAnswered || (status === LOGIN_NEEDED && mayAskForLogin);
    if (isAnswered) forget();
    if (status === RECORDED && location.href !== sent) return location.reload();
    // That address leads on if the form was recorded, and otherwise says what is in the way.
    if (isLeaving) return location.replace(sent);
    explain();
    clearTimeout(timer);
    timer = setTimeout(send, MS_BETWEEN_TRIES, mayAskForLogin);
  }

  function resume() {
    [entry, isStored] = [recall(), true];
    explain();
    // If a fresh page's token is refused too, another page would only go round in circles.
    send(location.href !== entry);
  }

  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (entry) return;
    if (recall()) return resume(); // an entry from another tab comes first
    const answers = new URLSearchParams(new FormData(form));
    answers.delete("csrfmiddlewaretoken");
    entry = `${form.action}?${answers}`;
    history.replaceState(null, "", entry);
    store();
    setBusy(true);
    send();
  });
  dialog.querySelector("[value=send]").addEventListener("click", () => send());
  dialog.querySelector("[value=discard]").addEventListener("click", discard);
  dialog.addEventListener("close", explain); // Escape discards nothing
  addEventListener("online", () => send());
  if (recall()) resume();
})();
