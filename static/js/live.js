// Keeps each [data-live] element up to date by asking its address for news. The server answers
// 204 when there is none. See docs/design-system.md.
(() => {
  "use strict";

  const SECOND = 1000;
  const MINUTE = 60 * SECOND;
  const unsent = new Set(); // Fields changed by the reader and not yet accepted by the server.
  const asking = new Set(); // Regions with a poll under way.
  let lastActivity = Date.now();
  let answers = 0;
  let isAway = false;
  let sender = null;
  let timer;

  function pause() {
    const idle = Date.now() - lastActivity;
    if (idle < 3 * MINUTE) return 1.5 * SECOND;
    return idle < 15 * MINUTE ? 5 * SECOND : 20 * SECOND;
  }

  function poll() {
    clearTimeout(timer);
    if (document.hidden) return;
    for (const region of document.querySelectorAll("[data-live]")) {
      if (asking.has(region)) continue;
      asking.add(region);
      refresh(region)
        .catch(() => report(0))
        .finally(() => asking.delete(region));
    }
    timer = setTimeout(poll, pause());
  }

  async function refresh(region) {
    const answersBefore = answers;
    const response = await fetch(region.dataset.live, {
      headers: { "HX-Request": "true", "HX-Current-URL": location.href },
      signal: AbortSignal.timeout?.(15 * SECOND),
    });
    const html = await response.text();
    // Signed out, or no longer welcome: the page's own address knows where to send them.
    if (response.redirected || ["HX-Redirect", "HX-Refresh"].some((h) => response.headers.has(h))) {
      location.reload();
      return;
    }
    report(response.status);
    // A form's answer is newer than a poll that set out before it.
    const overtaken = answers !== answersBefore || region.querySelector(".htmx-request");
    if (response.status !== 200 || overtaken) return;
    sender = null;
    lastActivity = Date.now();
    htmx.swap(region, html, { swapStyle: "morph" }, { contextElement: region });
  }

  // Status 0 is no answer at all.
  function report(status) {
    const wasAway = isAway;
    isAway = status === 0 || status >= 500;
    const showing = { away: isAway, refused: [400, 403, 404].includes(status) };
    for (const notice of document.querySelectorAll("[data-live-problem]")) {
      notice.hidden = !showing[notice.dataset.liveProblem];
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
    return attribute === "value" && unsent.has(element);
  }

  function markAsSent({ elt, formData }) {
    for (const field of unsent) {
      const isTick = ["checkbox", "radio"].includes(field.type);
      const wasSent = isTick || formData.get(field.name) === field.value;
      if (!field.isConnected || (field.form === elt.closest("form") && wasSent)) unsent.delete(field);
    }
  }

  function morph(region, fragment) {
    const hadFocus = region.contains(document.activeElement);
    const nodes = Idiomorph.morph(region, fragment.children, {
      callbacks: { beforeAttributeUpdated: (name, element) => !belongsToReader(name, element) },
    });
    // The focused control has gone, so give a keyboard user somewhere to carry on from.
    if (hadFocus && document.activeElement === document.body) {
      document.querySelector("[data-live-focus]")?.focus();
    }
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
  });
  for (const ending of ["htmx:afterOnLoad", "htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(ending, ({ detail }) => report(detail.xhr.status));
  }
  document.addEventListener("input", ({ target }) => unsent.add(target));
  document.addEventListener("visibilitychange", () => {
    lastActivity = Date.now();
    poll();
  });
  for (const activity of ["pointerdown", "keydown", "focus"]) {
    addEventListener(activity, () => {
      const wasIdle = pause() > 2 * SECOND;
      lastActivity = Date.now();
      if (wasIdle) poll();
    });
  }
  addEventListener("online", poll);
  timer = setTimeout(poll, pause());
})();
