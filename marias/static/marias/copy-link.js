// The clipboard is open to secure pages only. Elsewhere the link is copied like any other.
(() => {
  const button = document.getElementById("copy-link");
  if (!button || !navigator.clipboard) return;
  button.hidden = false;
  button.addEventListener("click", async () => {
    const link = document.getElementById("link");
    try {
      await navigator.clipboard.writeText(link.href);
      button.textContent = button.dataset.copied;
    } catch {
      getSelection().selectAllChildren(link); // the browser refused, so offer it for copying by hand
    }
  });
})();
