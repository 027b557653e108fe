// The small helps on a school's pages. Each page works without them.
(() => {
  "use strict";

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-print]")) print();
    const button = target.closest("[data-tick]");
    for (const box of button?.closest("fieldset").querySelectorAll("[type=checkbox]") ?? []) {
      box.checked = button.dataset.tick === "all";
    }
  });

  // Tapping a second pupil swaps the two at once.
  const places = document.getElementById("places");
  places?.addEventListener("change", () => {
    const ticks = [...places.querySelectorAll("[name=swap]:checked")];
    if (ticks.length < 2) return;
    const [one, other] = ticks.map(({ value }) => places.elements[value]);
    const [oneName, otherName] = ticks.map((tick) => tick.nextElementSibling);
    [one.value, other.value] = [other.value, one.value];
    [oneName.textContent, otherName.textContent] = [otherName.textContent, oneName.textContent];
    for (const tick of ticks) tick.checked = false;
    const status = document.getElementById("swapped");
    status.textContent = `${status.dataset.words} ${oneName.textContent}, ${otherName.textContent}`;
  });

  // The live screen follows on to a class's new lesson, and reloading it must not go back.
  document.addEventListener("htmx:afterSettle", () => {
    const address = document.getElementById("games")?.dataset.address;
    if (address && address !== location.pathname) history.replaceState(null, "", address);
  });

  const source = document.getElementById("source");
  if (!source) return;
  const { file, names } = source.elements;

  function refuseIfTooBig() {
    const sizes = new Map([[file, file.files[0]?.size], [names, new Blob([names.value]).size]]);
    for (const [field, size] of sizes) {
      field.setCustomValidity(size > file.dataset.mostBytes ? source.dataset.tooBig : "");
    }
  }
  // A preview of what the form held before must not be saved by mistake.
  for (const change of ["input", "reset"]) {
    source.addEventListener(change, () => {
      document.getElementById("preview").replaceChildren();
      setTimeout(refuseIfTooBig);
    });
  }
  source.addEventListener("htmx:afterRequest", ({ detail }) => {
    source.querySelector("[data-not-sent]").hidden = Boolean(detail.successful);
  });
})();
