// Makes each [data-keypad] type into the field whose id it names. See parts/keypad.html.
(() => {
  "use strict";

  const fieldOf = (keypad) => document.getElementById(keypad.dataset.keypad);
  const symbolsIn = (field) => field.value.normalize("NFKC").toLowerCase().replace(/[^a-z0-9]/g, "");

  function markKeys() {
    for (const keypad of document.querySelectorAll("[data-keypad]")) {
      const typed = symbolsIn(fieldOf(keypad));
      const crossedOff = [...document.querySelectorAll('[data-mark="out"]')].map((mark) => mark.value[0]);
      for (const key of keypad.querySelectorAll("[data-key]")) {
        key.classList.toggle("out", crossedOff.includes(key.dataset.key));
        key.classList.toggle("used", typed.includes(key.dataset.key));
      }
    }
  }

  function press(keypad, key) {
    const field = fieldOf(keypad);
    const typed = symbolsIn(field);
    if (key.matches("[data-erase]")) field.value = typed.slice(0, -1);
    else if (typed.length < Number(keypad.dataset.length)) field.value = typed + key.dataset.key;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("click", (event) => {
    const key = event.target.closest("[data-keypad] button");
    if (!key) return;
    const keypad = key.closest("[data-keypad]");
    press(keypad, key);
    // With a mouse, Enter should now send the code. On a touch screen, focus would raise the
    // phone's keyboard over this one.
    if (event.detail === 0) return;
    if (matchMedia("(pointer: fine)").matches) fieldOf(keypad).focus({ preventScroll: true });
    else fieldOf(keypad).blur();
  });

  // Typing with nothing in focus goes to the code, as it would on a calculator.
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !/^[a-z0-9]$/i.test(event.key)) return;
    if (!event.target.matches("body, [tabindex='-1']")) return;
    const key = document.querySelector(`[data-keypad] [data-key="${event.key.toLowerCase()}"]`);
    if (key) fieldOf(key.closest("[data-keypad]")).focus();
  });

  for (const change of ["input", "htmx:afterSwap", "DOMContentLoaded"]) {
    document.addEventListener(change, markKeys);
  }
})();
