// Answers a click in one request: posts the form and swaps the stage. Without it, forms just post.
(() => {
  const stage = document.getElementById("stage");
  const announcer = document.getElementById("announcer");
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const PATIENCE_MS = 15000;
  let isWaiting = false;

  function announce(elements) {
    announcer.textContent = [...elements].map((element) => element.textContent).join(" ");
  }

  function show(html, address) {
    stage.innerHTML = html;
    if (!location.href.endsWith(address)) history.replaceState(null, "", address);
    // The announcer says it all; a description would say it twice.
    const next = stage.querySelector("[autofocus]") ?? stage.querySelector(".wk-offer button:enabled");
    next?.removeAttribute("aria-describedby");
    next?.focus({ preventScroll: true });
    stage.querySelector("[data-announce]")?.scrollIntoView({ block: "nearest" });
    announce(stage.querySelectorAll("[data-announce]"));
  }

  function apologise() {
    const notice = document.getElementById("no-answer").content.firstElementChild.cloneNode(true);
    stage.querySelector(".wk-notice")?.remove();
    stage.querySelector(".wk").prepend(notice);
    notice.scrollIntoView({ block: "nearest" });
    announce([notice]);
  }

  async function post(form, button) {
    const body = new URLSearchParams(new FormData(form));
    if (button?.name) body.set(button.name, button.value);
    const reply = await fetch(button?.getAttribute("formaction") ?? form.action, {
      method: "POST",
      headers: { "X-CSRFToken": token, "Wuerfelkrieg-Stage": "1" },
      body,
      signal: AbortSignal.timeout?.(PATIENCE_MS),
    });
    const address = reply.headers.get("Content-Location");
    if (address) show(await reply.text(), address);
    else if (reply.status >= 500) apologise();
    // The login has ended or changed: a whole page will say so.
    else location.reload();
  }

  stage.addEventListener("submit", (event) => {
    if (!event.target.matches(".wk-actions, .wk-offer")) return;
    event.preventDefault();
    if (isWaiting) return;
    isWaiting = true;
    post(event.target, event.submitter)
      .catch(apologise)
      .finally(() => (isWaiting = false));
  });
})();
