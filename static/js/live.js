// Keeps each [data-live] element up to date by asking its address for news. The server answers
// 204 when there is none. See docs/design-system.md.
(() => {
  "use strict";

  const SECOND = 1000;
  const MINUTE = 60 * SECOND;
  const unsent = new Set();
  let lastActivity = Date.now();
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
      // A failure is reported by the listeners below.
      htmx.ajax("GET", region.dataset.live, { source: region }).catch(() => {});
    }
    timer = setTimeout(poll, pause());
  }

  function wake() {
    const wasIdle = pause() > 2 * SECOND;
    lastActivity = Date.now();
    if (wasIdle) poll();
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
      if (!field.isConnected || (field.form === (elt.form ?? elt) && wasSent)) unsent.delete(field);
    }
  }

  function morph(region, fragment) {
    const hadFocus = region.contains(document.activeElement);
    const nodes = Idiomorph.morph(region, fragment.children, {
      callbacks: { beforeAttributeUpdated: (name, element) => !belongsToReader(name, element) },
    });
    // The focused control has gone, so give a keyboard user somewhere to carry on from.
    if (hadFocus && document.activeElement === document.body) {
      document.querySelector("[data-live-focus]")?.focus({ preventScroll: true });
    }
    return nodes;
  }

  htmx.defineExtension("live", {
    isInlineSwap: (style) => style === "morph",
    handleSwap: (style, region, fragment) => style === "morph" && morph(region, fragment),
  });

  function show(problem) {
    // Back in touch: a field that saves itself may have a save to make up.
    if (isAway && !problem) for (const field of unsent) htmx.trigger(field, "retry");
    isAway = problem === "away";
    for (const notice of document.querySelectorAll("[data-live-problem]")) {
      notice.hidden = notice.dataset.liveProblem !== problem;
    }
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.shouldSwap) return;
    sender = detail.requestConfig.verb === "get" ? null : detail.requestConfig.elt;
    if (sender && detail.xhr.status < 300) markAsSent(detail.requestConfig);
    lastActivity = Date.now();
  });
  document.addEventListener("htmx:afterOnLoad", ({ detail: { xhr } }) => {
    if (xhr.status >= 500) show("away");
    else show([403, 404].includes(xhr.status) ? "refused" : null);
  });
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, () => show("away"));
  }

  document.addEventListener("input", ({ target }) => unsent.add(target));
  document.addEventListener("visibilitychange", () => {
    lastActivity = Date.now();
    poll();
  });
  for (const activity of ["pointerdown", "keydown", "focus"]) addEventListener(activity, wake);
  addEventListener("online", poll);
  timer = setTimeout(poll, pause());
})();
