// Shows one of the projector's pages at a time, and turns them unless it is held.
(() => {
  "use strict";

  const TIME_ON_A_PAGE = 10_000;
  const turner = document.querySelector(".turner");
  const hold = turner.querySelector("[data-hold]");
  const slides = () => [...document.querySelectorAll(".slide")];
  const isHeld = () => hold.getAttribute("aria-pressed") === "true";
  let shown = null; // By id, which outlasts a live update.
  let lead = null;
  let timer;

  function draw() {
    const all = slides();
    for (const slide of all) slide.hidden = slide.id !== shown;
    turner.hidden = all.length < 2;
    turner.querySelector("[data-page]").textContent = all.findIndex(({ id }) => id === shown) + 1;
    turner.querySelector("[data-pages]").textContent = all.length;
  }

  function wait() {
    clearTimeout(timer);
    if (!isHeld()) timer = setTimeout(step, TIME_ON_A_PAGE, 1);
  }

  function show(slide) {
    shown = slide?.id;
    draw();
    wait();
  }

  function step(by) {
    const all = slides();
    show(all.at((all.findIndex(({ id }) => id === shown) + by) % all.length));
  }

  function toggleHold() {
    hold.setAttribute("aria-pressed", !isHeld());
    // A screen reader hears of a page that its user turned to, and not of one every ten seconds.
    turner.querySelector("[aria-live]").setAttribute("aria-live", isHeld() ? "polite" : "off");
    wait();
  }

  // A new first page is news, such as a round starting or a champion. Anything else keeps its place.
  function followUpdate() {
    const [first] = slides();
    const isNews = first?.id !== lead && !isHeld();
    lead = first?.id;
    if (isNews || !document.getElementById(shown)) show(first);
    else draw();
  }

  const KEYS = {
    ArrowLeft: () => step(-1),
    PageUp: () => step(-1), // These two are what a presenter's clicker sends.
    ArrowRight: () => step(1),
    PageDown: () => step(1),
    " ": toggleHold,
  };
  document.addEventListener("keydown", (event) => {
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    const isPressingAButton = event.key === " " && event.target.closest("button");
    const scrolls = document.documentElement.scrollHeight > innerHeight;
    if (!KEYS[event.key] || isModified || isPressingAButton) return;
    if (scrolls && !event.key.startsWith("Arrow")) return;
    event.preventDefault();
    KEYS[event.key]();
  });
  for (const button of turner.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => step(Number(button.dataset.step)));
  }
  hold.addEventListener("click", toggleHold);
  // A page must not turn from under someone who has tabbed to a link on it.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".slide :focus-visible") && !isHeld()) toggleHold();
  });
  document.addEventListener("live:updated", followUpdate);
  followUpdate();
  // On a phone a page has to be scrolled, and would turn half way down.
  if (matchMedia("(width < 48rem)").matches) toggleHold();
})();
