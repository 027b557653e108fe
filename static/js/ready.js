// Presses "I'm ready" for a player who is looking at the board.
(() => {
  "use strict";

  // A screen that has been left on for longer may have nobody in front of it.
  const ATTENDED_FOR = 10 * 60 * 1000;
  let seenAt = Date.now();

  function sayReady() {
    const form = document.querySelector("#ready-form:not(.htmx-request)");
    if (form && !document.hidden && Date.now() - seenAt < ATTENDED_FOR) htmx.trigger(form, "submit");
  }

  function notePlayer() {
    seenAt = Date.now();
  }

  for (const sign of ["pointerdown", "keydown", "visibilitychange"]) {
    document.addEventListener(sign, notePlayer);
  }
  for (const occasion of ["DOMContentLoaded", "live:updated", "visibilitychange"]) {
    document.addEventListener(occasion, () => setTimeout(sayReady, 100)); // Once htmx has the form.
  }
})();
