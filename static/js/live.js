// Keeps the [data-live] element up to date: when stream.js hears a stamp other than the one that
// it shows, it is fetched from its address. See docs/development.md.
(() => {
  "use strict";

  const SECOND = 1000;
  const REST_BETWEEN_FETCHES = 250; // A burst of changes is fetched once.
  const unsent = new Set(); // Fields changed by the reader and not yet accepted by the server.
  const region = () => document.querySelector("[data-live]");
  let heard = null; // The latest stamp, until it has been compared with the page's.
  let isFetching = false;
  let answers = 0;
  let isAway = false;
  let isFormInDoubt = false; // The last one sent got no proper answer.
  let isFormRefused = false; // Hearing that there is no news does not put that right.
  let formProblem = null; // What the server named as the reason for not taking the last one.
  let sender = null;
  let staleAt = Infinity;

  async function catchUp() {
    // The answer to a form that is on its way will probably bring this very change.
    if (!heard || !region() || isFetching || region().querySelector(".htmx-request")) return;
    const stamp = heard;
    heard = null;
    if (stamp === region().dataset.stamp) return;
    isFetching = true;
    // A server that is waiting for its database says nothing for a long time.
    const patience = setTimeout(report, 4 * SECOND, 0);
    const isSettled = await refresh(region()).catch(() => report(0));
    clearTimeout(patience);
    if (!isSettled) heard ??= stamp;
    await new Promise((rested) => setTimeout(rested, isAway ? 3 * SECOND : REST_BETWEEN_FETCHES));
    isFetching = false;
    if (!document.hidden) catchUp();
  }

  async function refresh(region) {
    const answersBefore = answers;
    const response = await fetch(region.dataset.live, {
      headers: { "HX-Request": "true", "HX-Current-URL": location.href },
      signal: AbortSignal.timeout?.(15 * SECOND),
    });
    const html = await response.text();
    // Signed out, or no longer welcome: the page's own address knows where to send them.
    const isSentAway = ["HX-Redirect", "HX-Refresh"].some((name) => response.headers.has(name));
    if (isSentAway || response.redirected || [403, 404].includes(response.status)) {
      location.replace(location.href.split("#")[0]);
      return true;
    }
    report(response.status, response.headers.get("X-Problem"));
    if (response.status !== 200) return !isAway;
    // A form's answer may be newer than a fetch that set out before it.
    if (answers !== answersBefore || region.querySelector(".htmx-request")) return false;
    sender = null;
    // The form may have arrived after all. Either way, the page now shows how things stand.
    isFormInDoubt = isFormRefused = false;
    formProblem = null;
    report(response.status);
    htmx.swap(region, html, { swapStyle: "morph" }, { contextElement: region });
    return true;
  }

  // Some pages change with time alone, as when a challenge expires.
  function awaitStaleness() {
    const seconds = region()?.dataset.staleIn;
    staleAt = seconds ? Date.now() + seconds * SECOND : Infinity;
  }

  // One long timer would stand still while the device sleeps, and fire at once if set for weeks.
  function checkStaleness() {
    if (Date.now() < staleAt || document.hidden) return;
    staleAt = Infinity;
    region().dataset.stamp = "";
    heard ??= "stale";
    catchUp();
  }

  // Status 0 is no answer at all.
  const meansAway = (status) => status === 0 || status >= 500;
  const meansRefused = (status) => [400, 403, 404].includes(status);

  function report(status, problem = null) {
    const wasAway = isAway;
    isAway = meansAway(status);
    const showing = {
      away: isAway,
      unsent: isFormInDoubt && !isAway,
      refused: meansRefused(status) || (isFormRefused && !isAway),
    };
    const named = problem ?? (status === 0 ? null : formProblem);
    for (const notice of document.querySelectorAll("[data-live-problem]")) {
      const kind = notice.dataset.liveProblem;
      notice.hidden = named ? kind !== named : !showing[kind];
    }
    // A field that saves itself may have a save to make up.
    if (wasAway && !isAway) for (const field of unsent) htmx.trigger(field, "retry");
  }

  // What the person opened, typed or ticked is theirs until they send it.
  function belongsToReader(attribute, element) {
    if (attribute === "open") return !element.contains(sender);
    if (attribute === "checked") {
      return [...unsent].some(({ form, name }) => form === element.form && name === element.name);
    }
    // The text that unsent typing started from stays with it, so that the server can merge.
    const field = document.getElementById(element.dataset?.before) ?? element;
    return attribute === "value" && unsent.has(field);
  }

  function markAsSent({ elt, formData }) {
    const form = elt.closest("form") ?? elt.form;
    for (const before of form?.elements ?? []) {
      if (!before.dataset.before) continue;
      const { name } = document.getElementById(before.dataset.before);
      if (formData.has(name)) before.value = formData.get(name);
    }
    for (const field of unsent) {
      const isTick = ["checkbox", "radio"].includes(field.type);
      const wasSent = isTick || formData.get(field.name) === field.value;
      if (!field.isConnected || (field.form === form && wasSent)) unsent.delete(field);
    }
  }

  const isUsable = (control) => control?.getClientRects().length && !control.matches(":disabled");

  function isInSight(control) {
    const { top, bottom } = control.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }

  // Call it before a swap, and what it returns afterwards, so that a keyboard user keeps their place.
  function notePlace(region) {
    const control = document.activeElement;
    if (!region.contains(control)) return () => {};
    const nearby = control.closest("[data-live-focus]");
    const isWatched = control.matches(":focus-visible") && isInSight(control);
    const { selectionStart, selectionEnd } = control;
    return () => {
      if (control.matches("textarea") && control.selectionEnd !== selectionEnd) {
        control.setSelectionRange(selectionStart, selectionEnd);
      }
      const twin = document.getElementById(control.id);
      const fallbacks = [nearby, document.querySelector("[data-live-focus]"), document.querySelector("main")];
      const place = [control, twin, ...fallbacks].find(isUsable);
      place.focus({ preventScroll: control.isConnected || place !== fallbacks[1] });
      if (isWatched && !isInSight(place)) place.scrollIntoView({ block: "nearest" });
    };
  }

  function morph(region, fragment) {
    const keepPlace = notePlace(region);
    const nodes = Idiomorph.morph(region, fragment.children, {
      callbacks: { beforeAttributeUpdated: (name, element) => !belongsToReader(name, element) },
    });
    keepPlace();
    awaitStaleness();
    document.dispatchEvent(new Event("live:updated"));
    return nodes;
  }

  htmx.defineExtension("live", {
    isInlineSwap: (style) => style === "morph",
    handleSwap: (style, region, fragment) => style === "morph" && morph(region, fragment),
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    answers += 1;
    sender = detail.requestConfig.elt;
    if (detail.xhr.status < 300) markAsSent(detail.requestConfig);
    if (detail.shouldSwap && sender.matches("[hx-swap=outerHTML]")) {
      document.addEventListener("htmx:afterSwap", notePlace(detail.target), { once: true });
    }
  });
  for (const ending of ["htmx:afterOnLoad", "htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(ending, ({ detail }) => {
      if (detail.requestConfig?.elt.matches("form")) isFormInDoubt = meansAway(detail.xhr.status);
      isFormRefused = meansRefused(detail.xhr.status);
      formProblem = detail.xhr.getResponseHeader("X-Problem");
      report(detail.xhr.status);
      if (isAway) document.dispatchEvent(new Event("live:failed"));
    });
  }
  document.addEventListener("input", ({ target }) => unsent.add(target));
  document.addEventListener("htmx:afterRequest", () => setTimeout(catchUp));
  document.addEventListener("stream:status", ({ detail }) => report(detail.status, detail.problem));
  document.addEventListener("stream:stamp", ({ detail }) => {
    heard = detail;
    catchUp();
  });
  awaitStaleness();
  setInterval(checkStaleness, SECOND);
})();
