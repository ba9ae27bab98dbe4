// A form that shows its outcome while it is filled in, and loses no answer on the way.
// The server does the sums, and the page's address holds the answers: a reload, the back button or
// a new login all lead to the same form, and the server knows whether it has been recorded.
(() => {
  const form = document.querySelector("[data-live-form]");
  if (!form) return;
  const PATIENCE = 15_000; // ms
  const verdict = form.querySelector("#verdict");
  const unsaved = form.querySelector("#unsaved");
  let asking;
  let isSending = false;
  let isWaitingForNetwork = false;

  const address = (...flags) => {
    const answers = new URLSearchParams(new FormData(form));
    answers.delete("csrfmiddlewaretoken");
    for (const flag of flags) answers.set(flag, "1");
    return `${form.action}?${answers}`;
  };

  const show = (page) => {
    // Other rules or other players bring other questions.
    const [shown, asked] = [document, page].map((root) => root.getElementById("questions"));
    if (shown.dataset.shape !== asked.dataset.shape) shown.replaceWith(asked.cloneNode(true));
    shown.className = asked.className;
    for (const part of form.querySelectorAll("[data-live]")) {
      part.replaceChildren(...(page.getElementById(part.id)?.childNodes ?? []));
    }
  };

  const preview = async () => {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    try {
      const response = await fetch(address("draft", "preview"), { signal, redirect: "error" });
      show(new DOMParser().parseFromString(await response.text(), "text/html"));
    } catch {
      if (signal.aborted) return;
      // A bill for earlier answers would mislead.
      form.querySelector("#bill")?.replaceChildren();
      verdict.textContent = verdict.dataset.offline;
    }
  };

  const send = async () => {
    if (isSending) return;
    isSending = true;
    form.ariaBusy = "true";
    const sent = address();
    history.replaceState(null, "", sent);
    const response = await fetch(form.action, {
      method: "POST",
      body: new URLSearchParams(new FormData(form)),
      redirect: "manual",
      signal: AbortSignal.timeout(PATIENCE),
    }).catch(() => null);
    // That address leads on if the form was recorded, and otherwise says what is in the way.
    if (response && response.status < 500) return location.replace(sent);
    isSending = false;
    isWaitingForNetwork = true;
    form.ariaBusy = null;
    unsaved.textContent = unsaved.dataset.offline;
  };

  form.querySelector("[data-without-script]").hidden = true;
  form.addEventListener("input", () => {
    if (isWaitingForNetwork) unsaved.textContent = unsaved.dataset.plain;
    isWaitingForNetwork = false; // nobody has asked to record these answers
    preview();
  });
  form.addEventListener("change", () => history.replaceState(null, "", address("draft")));
  form.addEventListener("submit", (event) => {
    if (form.method !== "post" || event.defaultPrevented) return;
    event.preventDefault();
    send();
  });
  addEventListener("online", () => (isWaitingForNetwork ? send() : location.search && preview()));
  addEventListener("pageshow", ({ persisted }) => persisted && location.search && preview());
})();
