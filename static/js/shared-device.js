// Some browsers keep a page for the back button even when told not to store it. On a shared
// device that page was another child's, so it is emptied on leaving and fetched afresh on return.
addEventListener("pagehide", ({ persisted }) => persisted && document.body.replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && location.replace(location.pathname));

// A page that answered a form, as a homework puzzle does, is stored nowhere. Back would show the
// browser's offer to send that form again, so its place in the history becomes a plain visit.
history.replaceState(history.state, "");
