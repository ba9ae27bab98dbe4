// Keeps the house edge beside the payout field in step while an admin types.
document.addEventListener("input", ({ target }) => {
  if (target.id !== "id_payout_percent") return;
  const edge = 100 - Number(target.value) / 2;
  const shown = edge.toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1 });
  const isNumber = /^\s*\d+\s*$/.test(target.value);
  document.querySelector(".field-house_edge .readonly").textContent = isNumber ? `${shown} %` : "–";
});
