// The clipboard is open to secure pages only. Elsewhere the link is copied like any other.
(() => {
  const button = document.getElementById("copy-link");
  if (!button || !navigator.clipboard) return;
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.getElementById("link").href);
    button.textContent = button.dataset.copied;
  });
})();
