// Sends an entry again and again until the server answers. Meanwhile the browser stores it, so that it
// outlives the page, and a dialog names it and holds up the next one. The form's key makes it count once.
(() => {
  const dialog = document.getElementById("outbox");
  const form = document.querySelector("[data-live-form][method=post]");
  const stopButton = dialog.querySelector("[value=stop]");
  const [ENTRY, DESCRIPTION] = [dialog.dataset.store, `${dialog.dataset.store}-description`];
  const TIMEOUT_MS = 15_000;
  const MS_BETWEEN_TRIES = 3000;
  const [RECORDED, LOGIN_NEEDED, NOT_TAKEN] = [204, 403, 409];
  // The waiting entry, as the address that opens its form with its answers.
  let entry = null;
  let description = "";
  let isStored = false;
  let isSending = false;
  let isLeaving = false;
  let timer;

  function recall(item = ENTRY) {
    try {
      return localStorage.getItem(item);
    } catch {
      return null;
    }
  }

  function store() {
    try {
      localStorage.setItem(DESCRIPTION, description);
      localStorage.setItem(ENTRY, entry);
      isStored = true;
    } catch {
      isStored = false; // it waits for as long as the page is open
    }
  }

  function forget() {
    if (recall() === entry) [ENTRY, DESCRIPTION].forEach((item) => localStorage.removeItem(item));
    entry = null;
    clearTimeout(timer);
  }

  function setBusy(isBusy) {
    if (form) Object.assign(form, { inert: isBusy, ariaBusy: isBusy ? "true" : null });
  }

  // Names the entry by the form's visible answers, since its bill may never have arrived.
  function describeForm() {
    const answers = [...form.querySelectorAll("#questions :is(:checked, [type=text])")];
    const isDefault = ({ name, value }) => !value || (name.endsWith("_fleks") && value === "0");
    const words = answers.filter((input) => input.offsetParent && !isDefault(input)).map((input) => {
      const [label, question] = [input.labels[0].textContent, input.closest("fieldset")];
      if (input.type === "text") return `${label}: ${input.value}`;
      return question ? `${question.querySelector("legend").textContent}: ${label.trim()}` : label.trim();
    });
    const heading = document.querySelector("main h2")?.textContent;
    return [heading, ...words].filter(Boolean).join(" · ");
  }

  function showDialog() {
    if (!entry || isLeaving || dialog.open) return;
    form?.querySelector("#unsaved").replaceChildren(); // "Not saved yet" may no longer be true
    dialog.querySelector("#outbox-entry").textContent = description;
    dialog.showModal();
    dialog.dispatchEvent(new Event("wk-changed", { bubbles: true })); // for taps.js
  }

  // Stops sending. An earlier try may have been recorded, so the notice claims neither outcome.
  function stop() {
    forget();
    dialog.close();
    setBusy(false);
    let notice = form?.querySelector("#unsaved");
    if (!notice) {
      notice = Object.assign(document.createElement("p"), { className: "notice", role: "alert" });
      document.querySelector("main").prepend(notice);
    }
    notice.textContent = `${stopButton.dataset.stopped} ${description}`;
    notice.scrollIntoView({ block: "nearest" });
  }

  function post(address) {
    const { origin, pathname, searchParams: body } = new URL(address);
    body.set("csrfmiddlewaretoken", dialog.querySelector("[name=csrfmiddlewaretoken]").value);
    return fetch(origin + pathname, {
      method: "POST",
      headers: { "Marias-Outbox": "1" },
      body,
      redirect: "error",
      signal: AbortSignal.timeout?.(TIMEOUT_MS),
    });
  }

  async function send(mayAskForLogin = true) {
    if (!entry || isSending || isLeaving) return;
    if (isStored && recall() !== entry) return stop(); // another tab has sent or stopped it
    const sent = entry;
    clearTimeout(timer);
    timer = setTimeout(showDialog, MS_BETWEEN_TRIES);
    isSending = true;
    const status = await post(sent).then((reply) => reply.status, () => null);
    isSending = false;
    // Sending was stopped meanwhile, and another entry may be waiting by now.
    if (entry !== sent) return send();

    const isAnswered = status === RECORDED || status === NOT_TAKEN;
    isLeaving = isAnswered || (status === LOGIN_NEEDED && mayAskForLogin);
    if (isAnswered) forget();
    if (status === RECORDED && location.href !== sent) return location.reload();
    // Open the entry's address: it redirects if the entry was recorded, and otherwise says why not.
    if (isLeaving) return location.replace(sent);
    showDialog();
    clearTimeout(timer);
    timer = setTimeout(send, MS_BETWEEN_TRIES, mayAskForLogin);
  }

  function resume() {
    [entry, description, isStored] = [recall(), recall(DESCRIPTION) ?? "", true];
    showDialog();
    // Go to the login only from another page, or a refused CSRF token would reload this one forever.
    send(location.href !== entry);
  }

  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    if (entry) return;
    if (recall()) return resume(); // an entry from another tab comes first
    const answers = new URLSearchParams(new FormData(form));
    answers.delete("csrfmiddlewaretoken");
    entry = `${form.action}?${answers}`;
    description = describeForm();
    history.replaceState(null, "", entry);
    store();
    setBusy(true);
    send();
  });
  dialog.querySelector("[value=send]").addEventListener("click", () => send());
  stopButton.addEventListener("click", stop);
  dialog.addEventListener("close", showDialog); // Escape does not stop the sending
  addEventListener("online", () => send());
  if (recall()) resume();
})();
