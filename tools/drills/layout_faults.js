// What axe cannot see: sideways scrolling, a field with no limit, and focus that is out of order,
// unmarked or covered.
() => {
  const faults = [];
  const page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push(`${page.scrollWidth} px wide`);
  for (const field of document.querySelectorAll("form[method=post] :is(textarea, input)")) {
    const isTyped = ["text", "textarea", "email", "search", "url"].includes(field.type);
    // A browser cuts text short in silence, so only the server limits passwords and long pastes.
    const isPasted = ["sheet", "names"].includes(field.name);
    if (isTyped && !isPasted && !field.readOnly && field.maxLength < 0) faults.push(`no length limit: ${field.name}`);
  }

  const look = (element) =>
    [element, element.parentElement, element.nextElementSibling ?? element]
      .map((part) => getComputedStyle(part))
      .map((style) => [style.outline, style.boxShadow, style.borderColor, style.background,
        style.textDecoration, style.color, style.clipPath].join())
      .join();
  document.activeElement.blur();
  for (const control of document.querySelectorAll("a[href], button, input, select, textarea, summary, [tabindex]")) {
    if (control.tabIndex < 0 || !control.checkVisibility()) continue;
    const name = control.outerHTML.slice(0, 90);
    const before = look(control);
    control.focus();
    if (document.activeElement !== control) continue;
    control.getAnimations().forEach((animation) => animation.finish());
    if (control.tabIndex > 0) faults.push(`out of the page's order: ${name}`);
    if (look(control) === before) faults.push(`focus does not show: ${name}`);
    const shown = [control, ...(control.labels ?? [])];
    const isInSight = shown.flatMap((part) => [...part.getClientRects()]).some((box) =>
      [0.1, 0.5, 0.9].some((share) => {
        const top = document.elementFromPoint(box.x + box.width * share, box.y + box.height * share);
        return shown.some((part) => part.contains(top));
      }));
    if (!isInSight) faults.push(`focus is hidden: ${name}`);
    control.blur();
  }
  scrollTo(0, 0);
  return faults.slice(0, 4);
}
