"""Using a page with keys alone, and noticing when focus is lost or cannot be seen."""

from playwright.sync_api import Locator, Page, expect

MOST_TABS = 100
# Why a person could not tell where they are, or "" if they could.
FOCUS_FAULT = """() => {
    const control = document.activeElement;
    if (control === document.body) return "focus is lost";
    const name = control.outerHTML.slice(0, 90);
    if (control.disabled || !control.checkVisibility()) return `focus is stranded on ${name}`;
    const box = control.getBoundingClientRect();
    if (box.bottom <= 0 || box.top >= innerHeight || box.right <= 0 || box.left >= innerWidth) {
        return `focus is off the screen on ${name}`;
    }
    // A heading that takes focus is no control, and a date field marks its own parts.
    const isMarked = [control, control.nextElementSibling ?? control]
        .some((part) => getComputedStyle(part).outlineStyle !== "none");
    const needsMark = control.tabIndex >= 0 && control.type !== "date";
    return needsMark && !isMarked ? `focus does not show on ${name}` : "";
}"""
KEY_TOWARDS = """(target) => {
    const here = document.activeElement;
    if (here === target || (here.type === "radio" && here.name === target.name)) return "";
    const isBehind = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
    return isBehind ? "Shift+Tab" : "Tab";
}"""


class FocusFault(AssertionError):
    pass


class Keyboard:
    """Finding a control is by sight. Getting there, and using it, is by keys."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.tabs = 0

    def check_focus(self) -> None:
        if fault := self.page.evaluate(FOCUS_FAULT):
            raise FocusFault(f"{self.page.url}: {fault}")

    def reach(self, target: Locator) -> None:
        self.page.wait_for_load_state()
        target.wait_for()
        for _ in range(MOST_TABS):
            if not (key := target.evaluate(KEY_TOWARDS)):
                return
            self.page.keyboard.press(key)
            self.tabs += 1
            self.check_focus()
        raise FocusFault(f"{self.page.url}: Tab never reaches {target}")

    def skip_to_the_page(self) -> None:
        self.page.keyboard.press("Tab")
        expect(self.page.get_by_role("link", name="Skip to the page")).to_be_focused()
        self.check_focus()
        self.page.keyboard.press("Enter")
        expect(self.page.get_by_role("main")).to_be_focused()

    def follow(self, name: str) -> None:
        self._leave_by(self.page.get_by_role("link", name=name).first)

    def submit(self, name: str) -> None:
        """A button that leads to another page."""
        self._leave_by(self._button(name))

    def press(self, name: str) -> None:
        """A button that changes this page, where focus must then still be somewhere."""
        self.reach(self._button(name))
        self._send("Space")

    def rule_out(self, digit: int) -> None:
        """The pad is one stop for Tab, and the arrows move within it."""
        self.reach(self.page.locator("#marks [tabindex='0']"))
        for _ in range(digit):
            self.page.keyboard.press("ArrowRight")
        self._send("Space")
        expect(self.page.locator(f"#marks [value^='{digit}:']")).to_have_attribute(
            "data-mark", "out"
        )

    def unfold(self, summary: str) -> None:
        self.reach(self.page.locator("summary:visible", has_text=summary).first)
        self.page.keyboard.press("Enter")

    def type(self, label: str, text: str) -> None:
        self.reach(self._field(label))
        self.page.keyboard.type(text)

    def enter(self, label: str, text: str) -> None:
        """Type, then send with Enter, staying on this page."""
        self.type(label, text)
        self._send("Enter")

    def tick(self, label: str) -> None:
        self.choose(self._field(label))

    def choose(self, option: Locator) -> None:
        self.reach(option)
        for _ in range(option.evaluate("({form, name}) => form.elements[name].length ?? 0")):
            if option.evaluate("option => option === document.activeElement"):
                break
            self.page.keyboard.press("ArrowDown")
        self.page.keyboard.press("Space")
        expect(option).to_be_checked()
        self.check_focus()

    def sees(self, text: str) -> None:
        """Wait for news to arrive by itself, which must not cost the reader their place."""
        had_focus = self.page.evaluate("document.activeElement !== document.body")
        expect(self.page.get_by_role("main")).to_contain_text(text, timeout=20_000)
        if had_focus:
            self.check_focus()

    def _field(self, label: str) -> Locator:
        return self.page.get_by_label(label).and_(self.page.locator("[name]:visible")).first

    def _button(self, name: str) -> Locator:
        off_the_keypad = self.page.locator(":not(.keypad) > *")
        return self.page.get_by_role("button", name=name, exact=True).and_(off_the_keypad).first

    def _send(self, key: str) -> None:
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            self.page.keyboard.press(key)
        expect(self.page.locator(".htmx-request")).to_have_count(0)
        self.check_focus()

    def _leave_by(self, control: Locator) -> None:
        self.reach(control)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")
