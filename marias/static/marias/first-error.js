// `autofocus` alone may leave the message out of sight, and a phone may ignore it.
document.querySelector(".errorlist, .problem:not(:empty)")?.scrollIntoView({ block: "center" });
