// Previews the bill while a deal is tapped in. The server does the sums: this asks it for the page
// that "Show the bill" would give, and copies the parts marked data-live.
(() => {
  const form = document.querySelector("[data-deal-form]");
  if (!form) return;
  const verdict = form.querySelector("#verdict");
  let asking;

  const fetchPage = async (signal) => {
    const answers = new URLSearchParams(new FormData(form));
    answers.set("preview", "1");
    answers.set("draft", "1");
    const response = await (form.method === "post"
      ? fetch(form.action, { method: "POST", body: answers, signal })
      : fetch(`${form.action}?${answers}`, { signal }));
    if (!response.ok || response.redirected) throw new Error(response.statusText);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  };

  const preview = async () => {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    try {
      const page = await fetchPage(signal);
      for (const part of form.querySelectorAll("[data-live]")) {
        part.replaceChildren(...(page.getElementById(part.id)?.childNodes ?? []));
      }
    } catch {
      if (signal.aborted) return;
      // A bill for earlier answers would mislead.
      form.querySelector("#bill").replaceChildren();
      verdict.textContent = verdict.dataset.offline;
    }
  };

  // Whoever is made declarer cannot sit out, so the seat before theirs does.
  const makeRoomForDeclarer = (declarer) => {
    const sitters = [...form.querySelectorAll("[name=sitter]")];
    const seat = sitters.findIndex((sitter) => sitter.checked && sitter.value === declarer.value);
    if (seat >= 0) sitters.at(seat - 1).checked = true;
  };

  form.querySelector("[data-without-script]").hidden = true;
  form.addEventListener("change", ({ target }) => {
    if (target.name === "declarer") makeRoomForDeclarer(target);
    preview();
  });
})();
