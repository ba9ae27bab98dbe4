// Previews a form's bill while it is filled in, by asking the server, and keeps the answers in the
// page's address. So a reload, the back button or a new login all lead to the same form, and the
// server can tell whether it has been recorded.
(() => {
  const form = document.querySelector("[data-live-form]");
  if (!form) return;
  const verdict = form.querySelector("#verdict");
  let asking;

  const address = (...flags) => {
    const answers = new URLSearchParams(new FormData(form));
    answers.delete("csrfmiddlewaretoken");
    for (const flag of flags) answers.set(flag, "1");
    return `${form.action}?${answers}`;
  };

  const show = (page) => {
    // Replace the questions if the rules or players have changed them.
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
      // Remove the bill, since it was for earlier answers.
      form.querySelector("#bill")?.replaceChildren();
      verdict.textContent = verdict.dataset.offline;
    }
  };

  form.querySelector("[data-without-script]").hidden = true;
  form.addEventListener("input", preview);
  form.addEventListener("change", () => history.replaceState(null, "", address("draft")));
  addEventListener("online", () => location.search && preview());
})();
