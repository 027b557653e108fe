// When someone signs in or out in another tab, this page shows the last person's secrets and its
// forms no longer work. So it is hidden and fetched afresh.
(() => {
  "use strict";

  const prefix = `${document.currentScript.dataset.cookie}=`;
  const readMark = () => document.cookie.split("; ").find((cookie) => cookie.startsWith(prefix));
  let mark = readMark();
  let leavingUntil = 0;

  function check() {
    if (readMark() === mark) return;
    mark = readMark();
    document.body.hidden = true;
    // A reload would send a form again, or put back what was typed.
    location.replace(location.href.split("#")[0]);
  }

  // This tab's own "Sign out" must be left to arrive where it leads.
  addEventListener("submit", ({ defaultPrevented }) => {
    if (!defaultPrevented) leavingUntil = Date.now() + 10_000;
  });
  setInterval(() => Date.now() > leavingUntil && check(), 1000);
  document.addEventListener("visibilitychange", () => document.hidden || check());
})();
