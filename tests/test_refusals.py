import pytest
from django import forms

from core.errors import Refused, Stale
from core.refusals import refusal_on_form


class NameForm(forms.Form):
    name = forms.CharField(max_length=20)


@pytest.mark.parametrize(("field", "under"), [(None, "__all__"), ("name", "name")])
@pytest.mark.parametrize("kind", [Refused, Stale])
def test_a_refusal_becomes_the_forms_error_and_what_was_typed_stays(field, under, kind):
    form = NameForm({"name": "Owls"})
    with refusal_on_form(form, field):
        raise kind("That name is taken.")
    assert (form.errors, form["name"].value()) == ({under: ["That name is taken."]}, "Owls")


def test_a_fault_is_not_taken_for_a_refusal():
    form = NameForm({"name": "Owls"})
    with pytest.raises(KeyError), refusal_on_form(form):
        raise KeyError
    assert form.errors == {}
