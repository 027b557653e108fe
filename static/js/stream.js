// This tab's line to the site. It hears the stamp of what the page should show, which it hands to
// live.js, and it clears a page that has outlasted its sign-in. See docs/architecture.md.
(() => {
  "use strict";

  const SECOND = 1000;
  const MINUTE = 60 * SECOND;
  const FIRST_WORD_WITHIN = 4 * SECOND;
  const NEXT_WORD_WITHIN = 45 * SECOND; // The server says something every 20.
  const MOST_STREAMS = 4; // Over HTTP/1.1, a browser has six connections for all its windows.

  const { address, signIn, cookie } = document.currentScript.dataset;
  const region = () => document.querySelector("[data-live]");
  const ticket = () => region()?.dataset.ticket ?? signIn;
  // Something that lasts only while this page is open, such as a place in a queue.
  const holds = () => document.querySelector("[data-holds]")?.dataset.holds;
  const url = () => `${address}?ticket=${encodeURIComponent(ticket())}${holds() ? `&holds=${holds()}` : ""}`;
  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`stream:${name}`, { detail }));

  let line = null; // The request under way.
  let timer;
  let failures = 0;
  let pollUntil = 0;
  let lastActivity = Date.now();
  let leavingUntil = 0;
  let wasTouched = false;

  // The sign-in

  // The page shows that person's secrets or a class's names, and its forms no longer work.
  function dropPage(delay) {
    if (Date.now() < leavingUntil) return;
    hangUp();
    document.body.hidden = true;
    // A reload would send a form again, or put back what was typed.
    setTimeout(() => location.replace(location.href.split("#")[0]), delay);
  }

  // Signing in or out in another tab changes the mark, which even a hidden tab can see.
  const readMark = () => document.cookie.split("; ").find((each) => each.startsWith(`${cookie}=`));
  let mark = readMark();

  function checkMark() {
    if (!cookie || readMark() === mark || Date.now() < leavingUntil) return;
    mark = readMark();
    dropPage(0);
  }

  // Filling in a long form is use of the site. Asking for news is not.
  function reportUse() {
    if (wasTouched && signIn) fetch(url()).catch(() => {});
    wasTouched = false;
  }

  // Other windows. The newest streams stay, and the rest poll.

  const windows = globalThis.BroadcastChannel && new BroadcastChannel("streams");
  const newerStreams = new Set();
  const me = Math.random();

  windows?.addEventListener("message", ({ data: { from, isStreaming } }) => {
    if (isStreaming) newerStreams.add(from);
    else newerStreams.delete(from);
    if (line?.isStream && newerStreams.size >= MOST_STREAMS) connect();
  });

  // The line

  const mayStream = () => Date.now() >= pollUntil && newerStreams.size < MOST_STREAMS;

  function pollingPause() {
    const idle = Date.now() - lastActivity;
    if (!region()) return MINUTE;
    if (idle < 3 * MINUTE) return 1.5 * SECOND;
    return idle < 15 * MINUTE ? 5 * SECOND : 20 * SECOND;
  }

  function pause() {
    // Spread out, or every page would come back at once after a restart.
    if (failures) return Math.min(2 ** (failures - 1), 8) * SECOND * (0.5 + Math.random());
    return mayStream() ? SECOND * (0.5 + 2 * Math.random()) : pollingPause();
  }

  function hangUp() {
    clearTimeout(timer);
    if (line?.isStream) windows?.postMessage({ from: me, isStreaming: false });
    line?.controller.abort();
    line = null;
  }

  function expectWordWithin(patience) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A server that is waiting for its database says nothing for a long time.
      if (!line.isStream) {
        tell("status", { status: 0 });
        timer = setTimeout(connect, 11 * SECOND);
        return;
      }
      // Either a proxy is saving the stream up or the site is away. A poll shows which.
      pollUntil = Date.now() + MINUTE;
      connect();
    }, patience);
  }

  function hear(word) {
    if (word === "reload") dropPage(SECOND); // Time for a renewed sign-in's cookie to arrive.
    else if (word === "poll") pollUntil = Date.now() + MINUTE;
    else if (word !== "still-here") tell("stamp", word);
  }

  async function listen(mine) {
    const { isStream, controller } = mine;
    const response = await fetch(url(), {
      headers: { "HX-Request": "true", Accept: isStream ? "text/event-stream" : "*/*" },
      signal: controller.signal,
    });
    // A school's filter may answer in the site's place.
    mine.reachedSite = response.headers.get("Content-Type")?.startsWith("text/event-stream");
    const status = response.ok && !mine.reachedSite ? 0 : response.status;
    tell("status", { status, problem: response.headers.get("X-Problem") });
    if (status !== 200) return false;
    const reader = response.body.getReader();
    const decoder = new TextDecoder();
    let unread = "";
    for (let piece; !(piece = await reader.read()).done; ) {
      const events = (unread + decoder.decode(piece.value)).split("\n\n");
      unread = events.pop();
      expectWordWithin(NEXT_WORD_WITHIN);
      failures = 0;
      for (const event of events) hear(event.replace("data: ", ""));
    }
    return true;
  }

  async function connect() {
    hangUp();
    if (document.hidden || document.body.hidden || !ticket()) return;
    const mine = (line = { isStream: mayStream(), url: url(), controller: new AbortController() });
    if (mine.isStream) {
      newerStreams.clear();
      windows?.postMessage({ from: me, isStreaming: true });
    }
    expectWordWithin(FIRST_WORD_WITHIN);
    const wasAnswered = await listen(mine).catch(() => null);
    if (line !== mine) return;
    hangUp();
    failures = wasAnswered ? 0 : failures + 1;
    // One dropped stream is nothing to speak of, but it may be streams alone that are refused.
    if (wasAnswered === null && (failures > 1 || !mine.isStream)) tell("status", { status: 0 });
    if (mine.isStream && failures > 1 && !mine.reachedSite) pollUntil = Date.now() + 10 * SECOND;
    // So it was not streams alone, and a site that has just come back needs no crowd of polls.
    if (!mine.isStream && failures) pollUntil = 0;
    timer = setTimeout(connect, pause());
  }

  function comeToTheFront() {
    lastActivity = Date.now();
    newerStreams.clear();
    checkMark();
    connect();
  }

  // This tab's own "Sign out" must be left to arrive where it leads.
  addEventListener("submit", ({ defaultPrevented }) => {
    if (!defaultPrevented) leavingUntil = Date.now() + 10 * SECOND;
  });
  for (const touch of ["pointerdown", "keydown"]) {
    addEventListener(touch, () => {
      const wasIdle = Date.now() - lastActivity > 3 * MINUTE;
      lastActivity = Date.now();
      wasTouched = true;
      if (wasIdle && !line) connect();
    });
  }
  document.addEventListener("live:updated", () => {
    lastActivity = Date.now();
    if (line && line.url !== url()) connect();
  });
  // Wanted at once when a form or a fetch has failed, to learn when the site is back.
  document.addEventListener("live:failed", () => failures || connect());
  document.addEventListener("DOMContentLoaded", connect);
  document.addEventListener("visibilitychange", comeToTheFront);
  addEventListener("focus", () => line?.isStream || comeToTheFront());
  addEventListener("pageshow", ({ persisted }) => persisted && comeToTheFront());
  addEventListener("pagehide", hangUp);
  addEventListener("online", connect);
  addEventListener("offline", connect);
  setInterval(checkMark, SECOND);
  setInterval(reportUse, MINUTE);
})();
