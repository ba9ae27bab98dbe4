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
  // A browser remembers what is sent from a text field, and suggests it to the next person.
  box.form.addEventListener("submit", () => show(false));
}
