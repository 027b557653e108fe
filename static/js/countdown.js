// Runs each parts/countdown.html down from what the server said was left. The device's own time of
// day plays no part, and only the server ends a game.
(() => {
  "use strict";

  const NEARLY_OUT = 15; // Seconds.
  // A timer is not read out as it changes. This is, once a turn.
  const voice = Object.assign(document.createElement("p"), { className: "visually-hidden" });
  voice.setAttribute("role", "alert");
  document.body.append(voice);

  let toldAt = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
  let drawnAt = toldAt;

  function draw() {
    const now = performance.now();
    // The server gives back an outage, so the clock waits to be told more.
    if (document.querySelector("[data-live-problem=away]:not([hidden])")) toldAt += now - drawnAt;
    drawnAt = now;
    let warning = "";
    for (const clock of document.querySelectorAll("[data-counts-from]")) {
      const left = Math.max(0, Math.ceil((clock.dataset.countsFrom - (now - toldAt)) / 1000));
      const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      if (clock.textContent !== text) clock.textContent = text;
      clock.classList.toggle("nearly-out", left <= NEARLY_OUT);
      if (left <= NEARLY_OUT) warning ||= clock.dataset.warning ?? "";
    }
    if (voice.textContent !== warning) voice.textContent = warning;
  }

  document.addEventListener("live:updated", () => {
    drawnAt = performance.now();
    // A fragment that many people share says how long ago it was drawn.
    toldAt = drawnAt - (document.querySelector("[data-live]").dataset.age ?? 0);
    draw();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || !document.querySelector("[data-counts-from]")) return;
    draw();
    // A device that slept has not counted the time, so the page is fetched again.
    document.dispatchEvent(new CustomEvent("stream:stamp", { detail: "stale" }));
  });
  setInterval(draw, 200);
  draw();
})();
