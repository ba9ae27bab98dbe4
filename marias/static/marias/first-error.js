// Scrolls a form's first error into view. `autofocus` may leave it out of sight, and phones may ignore it.
document.querySelector(".errorlist, .problem:not(:empty)")?.scrollIntoView({ block: "center" });
