// The checkbox that shows a typed password as plain text.
{
  const label = document.getElementById("show-password");
  const box = label.control;
  const fields = box.form.querySelectorAll("[type=password]");
  const show = (isShown) => {
    box.checked = isShown;
    for (const field of fields) {
      field.spellcheck = false;
      field.autocapitalize = "none";
      field.type = isShown ? "text" : "password";
    }
  };
  label.hidden = false;
  box.addEventListener("change", () => show(box.checked));
  // Hides it before sending: a browser would remember a text field, and suggest it to the next person.
  box.form.addEventListener("submit", () => show(false));
}
