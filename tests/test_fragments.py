import pytest
from django.template import engines

from games.rules import Options


@pytest.fixture
def draw(settings, tmp_path):
    """Draws a page that has one fragment, with this text, in it."""
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]

    def draw(text, arguments="", request=None, **context):
        (tmp_path / "part.html").write_text(text)
        page = f"{{% load fragments %}}{{% fragment 'part.html' {arguments} %}}"
        return engines["django"].from_string(page).render(context, request)

    return draw


def test_a_fragment_sees_nothing_of_the_page_or_its_reader(draw, rf, ann):
    request = rf.get("/")
    request.user = ann
    text = "{{ length }}{{ secret }}{{ user }}{{ request.path }}{{ csrf_token }}"

    assert draw(text, "length=4", request, secret="4271") == "4"


def test_other_arguments_get_another_drawing(draw):
    text, arguments = "{{ name }} {{ options.turn_days }}", "name=name options=options"

    assert draw(text, arguments, name="ann", options=Options(turn_days=1)) == "ann 1"
    assert draw(text, arguments, name="<b>", options=Options(turn_days=1)) == "&lt;b&gt; 1"
    assert draw(text, arguments, name="ann", options=Options(turn_days=7)) == "ann 7"


def test_a_model_is_refused_as_an_argument(draw, ann):
    with pytest.raises(TypeError, match="player must be text, a number or a frozen dataclass"):
        draw("{{ player }}", "player=player", player=ann)
