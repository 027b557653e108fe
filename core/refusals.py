"""Showing a service's refusal. Each of these guards a block, and a refusal skips the rest of it.

So the block ends with what follows success, and the view goes on below it after a refusal.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest

from core.errors import Refused


# A class, because a type checker takes it that `@contextmanager` swallows no exception.
@dataclass(frozen=True)
class ShowsRefusal:
    show: Callable[[str], None]

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, Refused):
            self.show(error.message)
        return isinstance(error, Refused)


def refusal_on_form(form: BaseForm, field: str | None = None) -> ShowsRefusal:
    """It becomes an error of the form or of one field, so nothing typed is lost."""
    return ShowsRefusal(partial(form.add_error, field))


def refusal_as_message(request: HttpRequest) -> ShowsRefusal:
    """For a button with no fields: it is shown on the next page."""
    return ShowsRefusal(partial(messages.error, request))
