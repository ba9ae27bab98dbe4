// Shows the button that copies the read-only link. Only secure pages have the clipboard.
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
