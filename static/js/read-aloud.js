// A [data-read-aloud] button speaks each [data-aloud] in sight: the attribute's words or, if it is
// empty, the element's. Nothing else is ever spoken, so never put it on or round a secret.
// See parts/read_aloud.html.
(() => {
  "use strict";

  const speech = window.speechSynthesis;
  if (!speech) return;
  // The state is kept on the root, which no live update redraws.
  const page = document.documentElement;
  let queue = [];

  // Any other voice sends its words to somebody's server.
  function localVoice() {
    const tagOf = (voice) => voice.lang.toLowerCase().replace("_", "-");
    const language = page.lang.toLowerCase();
    const voices = speech.getVoices().filter((voice) => voice.localService && tagOf(voice).split("-")[0] === language.split("-")[0]);
    const rank = (voice) => 2 * (tagOf(voice) === language) + voice.default;
    return voices.sort((one, other) => rank(other) - rank(one))[0];
  }

  function wordsOf(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (!(node instanceof Element) || node.matches("[hidden], [aria-hidden=true], [data-read-aloud]")) return "";
    const label = node.dataset.aloud || node.getAttribute("aria-label") || node.getAttribute("alt");
    return label ? ` ${label} ` : [...node.childNodes].map(wordsOf).join("");
  }

  function point(at) {
    for (const element of document.querySelectorAll(".being-read")) element.classList.remove("being-read");
    at?.classList.add("being-read");
  }

  function stop() {
    queue = [];
    speech.cancel();
    point(null);
    page.classList.remove("is-reading");
  }

  function read(elements, voice) {
    // Some browsers drop the events of an utterance that nothing refers to.
    const utterances = (queue = elements.map((element) => {
      const utterance = new SpeechSynthesisUtterance(wordsOf(element).replace(/\s+/g, " ").trim());
      Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9, onstart: () => point(element) });
      return utterance;
    }));
    const finish = () => queue === utterances && stop();
    for (const utterance of utterances) utterance.onerror = finish;
    utterances.at(-1).onend = finish;
    page.classList.add("is-reading");
    for (const utterance of utterances) speech.speak(utterance);
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-read-aloud]");
    if (!button) return;
    if (queue.length) return stop();
    const scope = document.getElementById(button.dataset.readAloud) ?? document;
    const elements = [...scope.querySelectorAll("[data-aloud]")].filter((each) => each.getClientRects().length);
    const voice = localVoice();
    if (voice && elements.length) read(elements, voice);
  });

  // Voices often arrive after the page does.
  const offer = () => page.classList.toggle("has-voice", Boolean(localVoice()));
  speech.onvoiceschanged = offer;
  offer();
  document.addEventListener("submit", stop);
  addEventListener("pagehide", stop);
})();
