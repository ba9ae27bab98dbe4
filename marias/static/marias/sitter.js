// Moves "Sits out" one seat back while that player is chosen as declarer, and returns it afterwards.
(() => {
  const chosen = (name) => document.querySelector(`[name=${name}]:checked`)?.value;
  const proposed = document.getElementById("questions")?.dataset.sitter;
  let meant = chosen("declarer") === proposed ? proposed : chosen("sitter");

  const makeRoom = ({ target }) => {
    if (target.name === "sitter") meant = target.value;
    if (target.name !== "declarer") return;
    const sitters = [...document.querySelectorAll("[name=sitter]")];
    const seat = sitters.findIndex((sitter) => sitter.value === meant);
    if (seat >= 0) sitters.at(meant === target.value ? seat - 1 : seat).checked = true;
  };
  // Captured, so that the preview reads the form after this.
  addEventListener("input", makeRoom, { capture: true });
})();
