// Makes each [data-keypad] type into the field whose id it names. See parts/keypad.html.
(() => {
  "use strict";

  const EMPTY_PLACE = "radial-gradient(circle, var(--stroke) 12%, transparent 14%)";
  const fieldOf = (keypad) => document.getElementById(keypad.dataset.keypad);
  const hasPictures = (keypad) => keypad.matches(".pictures");
  const pictureOf = (keypad, symbol) => keypad.querySelector(`[data-key="${symbol}"] img`);

  // A form that offers several games has a keypad for each, and shows one.
  function keypadOf(field) {
    const keypads = [...document.querySelectorAll(`[data-keypad="${CSS.escape(field.id)}"]`)];
    return keypads.find((keypad) => keypad.getClientRects().length) ?? keypads[0];
  }

  // As `CodeSpace.symbols_in` reads it: a picture is typed by its name or its initial.
  function symbolsIn(keypad) {
    let text = fieldOf(keypad).value.normalize("NFKC").toLowerCase();
    for (const { alt } of keypad.querySelectorAll("img")) text = text.replaceAll(alt, alt[0]);
    return text.replace(/[^a-z0-9]/g, "");
  }

  const isAllPictures = (keypad) => [...symbolsIn(keypad)].every((symbol) => pictureOf(keypad, symbol));

  // Anything that is not a row of pictures is left in sight as text, to be put right.
  function paintField(keypad) {
    const field = fieldOf(keypad);
    // The form has been switched to a game without pictures.
    if (field.matches(".shows-pictures") && !hasPictures(keypad)) field.value = "";
    const typed = symbolsIn(keypad);
    const length = Number(keypad.dataset.length);
    const isPainted = hasPictures(keypad) && isAllPictures(keypad) && typed.length <= length;
    const places = isPainted ? [...Array(length).keys()] : [];
    const size = `min(3rem, ${92 / length}%)`;
    field.classList.toggle("takes-pictures", hasPictures(keypad));
    field.classList.toggle("shows-pictures", isPainted);
    field.inputMode = hasPictures(keypad) ? "none" : keypad.matches(".letters") ? "text" : "numeric";
    Object.assign(field.style, {
      backgroundImage: places.map((place) => (typed[place] ? `url("${pictureOf(keypad, typed[place]).src}")` : EMPTY_PLACE)).join(),
      backgroundPosition: places.map((place) => `calc(50% + ${place - (length - 1) / 2} * min(3.3rem, ${96 / (length - 1)}%))`).join(),
      backgroundSize: isPainted ? `${size} min(3rem, 88%)` : "",
    });
  }

  function markKeys() {
    const crossedOff = [...document.querySelectorAll('[data-mark="out"]')].map((mark) => mark.value[0]);
    for (const keypad of document.querySelectorAll("[data-keypad]")) {
      if (keypad !== keypadOf(fieldOf(keypad))) continue;
      paintField(keypad);
      const typed = symbolsIn(keypad);
      for (const key of keypad.querySelectorAll("[data-key]")) {
        key.classList.toggle("out", crossedOff.includes(key.dataset.key));
        key.classList.toggle("used", typed.includes(key.dataset.key));
      }
    }
  }

  function press(keypad, key) {
    const field = fieldOf(keypad);
    let typed = [...symbolsIn(keypad)];
    if (hasPictures(keypad) && !isAllPictures(keypad)) typed = [];
    if (key.matches("[data-erase]")) typed.pop();
    else if (typed.length < Number(keypad.dataset.length)) typed.push(key.dataset.key);
    field.value = hasPictures(keypad) ? typed.map((symbol) => pictureOf(keypad, symbol).alt).join(" ") : typed.join("");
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

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A picture goes whole, not a letter of its name at a time.
    if (event.key === "Backspace" && event.target.matches(".shows-pictures")) {
      event.preventDefault();
      const keypad = keypadOf(event.target);
      press(keypad, keypad.querySelector("[data-erase]"));
    }
    // Typing with nothing in focus goes to the code, as it would on a calculator.
    if (!/^[a-z0-9]$/i.test(event.key) || !event.target.matches("body, [tabindex='-1']")) return;
    const key = document.querySelector(`[data-keypad] [data-key="${event.key.toLowerCase()}"]`);
    if (key) fieldOf(key.closest("[data-keypad]")).focus();
  });

  for (const change of ["input", "htmx:afterSwap", "live:updated", "DOMContentLoaded"]) {
    document.addEventListener(change, markKeys);
  }
})();
