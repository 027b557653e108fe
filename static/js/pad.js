// Shows a tap on the pad at once, and keeps it until the server has answered for it. A save says
// what each cell now holds, so sending it twice does no harm. See games/rules/pad.py.
(() => {
  "use strict";

  const RETRY_AFTER = 3000;
  const unsaved = new Map(); // Marks, by the key of their cell.
  let tabStop = null; // The key of the one cell that Tab stops at. The arrows reach the rest.
  let retry = null;

  const pad = () => document.getElementById("pad");
  const cells = () => [...document.querySelectorAll("#marks button")];
  const keyOf = (cell) => cell.value.split(":")[0];
  const unsavedValues = () => [...unsaved].map((entry) => entry.join(":"));
  const save = () => unsaved.size && pad() && htmx.trigger(pad(), "save");

  function show(cell, mark) {
    const marks = keyOf(cell).includes("@") ? ["", "not_here", "here"] : ["", "out", "in"];
    const name = cell.getAttribute("aria-label").split(":")[0];
    const names = document.getElementById("pad-heading").dataset;
    cell.value = `${keyOf(cell)}:${marks[(marks.indexOf(mark) + 1) % marks.length]}`;
    cell.setAttribute("aria-label", mark ? `${name}: ${names[mark]}` : name);
    if (mark) cell.dataset.mark = mark;
    else delete cell.dataset.mark;
  }

  function redraw() {
    for (const cell of cells()) {
      tabStop ??= keyOf(cell);
      cell.tabIndex = keyOf(cell) === tabStop ? 0 : -1;
      if (unsaved.has(keyOf(cell))) show(cell, unsaved.get(keyOf(cell)));
    }
  }

  document.addEventListener("click", (event) => {
    const cell = event.target.closest("#marks button");
    if (!cell) return;
    event.preventDefault();
    unsaved.set(...cell.value.split(":"));
    redraw();
    save();
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt !== pad()) return;
    for (const name of ["mark", "notes", "notes_before"]) detail.formData.delete(name);
    for (const value of unsavedValues()) detail.formData.append("mark", value);
  });

  // A refusal is an answer too: the pad comes back as it is stored, with the reason.
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.elt !== pad() || detail.xhr.status >= 500) return;
    for (const value of detail.requestConfig.formData.getAll("mark")) {
      const [key, mark] = value.split(":");
      if (unsaved.get(key) === mark) unsaved.delete(key);
    }
  });

  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt !== pad()) return;
    clearTimeout(retry);
    retry = setTimeout(save, RETRY_AFTER);
  });

  // Away from a game the grid has no form of its own, and nothing is saved. A puzzle's form takes the marks along.
  document.addEventListener("formdata", ({ target, formData }) => {
    if (pad() || !target.querySelector("#marks")) return;
    for (const value of unsavedValues()) formData.append("marks", value);
  });

  addEventListener("pagehide", () => {
    if (!unsaved.size || !pad()) return;
    const token = pad().elements.csrfmiddlewaretoken;
    const marks = unsavedValues().map((value) => ["mark", value]);
    navigator.sendBeacon(location.pathname, new URLSearchParams([[token.name, token.value], ["form", "pad"], ...marks]));
  });

  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches("#marks button")) return;
    tabStop = keyOf(target);
    redraw();
  });

  document.addEventListener("keydown", (event) => {
    if (!event.target.matches("#marks button") || event.altKey || event.ctrlKey || event.metaKey) return;
    const column = event.target.parentElement.children.length;
    const step = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -column, ArrowRight: column }[event.key];
    if (!step) return;
    event.preventDefault();
    cells()[cells().indexOf(event.target) + step]?.focus();
  });

  document.addEventListener("live:updated", redraw);
  redraw();
})();
