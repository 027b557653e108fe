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

  // A card's QR code puts its code after the #, which reaches no server log and no Referer.
  function readScannedCard() {
    const field = document.getElementById("card-code");
    if (!field || location.hash.length < 2 || location.hash === "#main") return;
    field.value = location.hash.slice(1);
    history.replaceState(null, "", location.pathname);
    field.form.submit();
  }
  addEventListener("hashchange", readScannedCard);
  readScannedCard();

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
