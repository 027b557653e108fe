from itertools import count

from django.template import Context, Engine
from django.utils import translation

from config.templatetags import remember


def drawer(page, **parts):
    engine = Engine(
        loaders=[
            (
                "config.templating.Loader",
                [("django.template.loaders.locmem.Loader", {"page": page, **parts})],
            )
        ],
        builtins=["django.templatetags.i18n", "config.templatetags.remember"],
    )

    def draw(language="en", **context):
        with translation.override(language):
            return engine.get_template("page").render(Context(context))

    return draw


def test_remembered_tags_still_follow_the_language_and_variables():
    draw = drawer('{% translate "Monday" %} {% translate day %} {% url "games:game" day %}')

    assert draw("en", day="Friday") == "Monday Friday /game/Friday/"
    assert draw("fr", day="Sunday") == "lundi dimanche /game/Sunday/"
    assert draw("en", day="Sunday") == "Monday Sunday /game/Sunday/"


def test_an_include_follows_its_variables_and_its_name():
    page = '{% include "a" with n=m %} {% include name %} {% include "b"|add:m %}'
    draw = drawer(page, a="a{{ n }}", b1="one", b2="two")

    assert draw(m="1", name="b2") == "a1 two one"
    assert draw(m="2", name="b1") == "a2 one two"


def test_a_fragment_is_drawn_once_for_each_language_and_set_of_values():
    draw = drawer("{% remember names %}{{ names|join:'' }} {{ tick }}{% endremember %}")
    tick = count(1).__next__

    assert draw("en", names=["<", "b"], tick=tick()) == "&lt;b 1"
    assert draw("en", names=["c"], tick=tick()) == "c 2"
    assert draw("fr", names=["c"], tick=tick()) == "c 3"
    assert draw("en", names=["<", "b"], tick=tick()) == "&lt;b 1"


def test_a_fragment_is_neither_reused_nor_kept_while_an_exception_holds():
    draw = drawer("{% remember unless problem notes %}{{ typed }}{% endremember %}")

    assert draw(problem=True, notes="", typed="1234") == "1234"
    assert draw(problem=False, notes="", typed="") == ""
    assert draw(problem=False, notes="not 7", typed="5678") == "5678"


def test_a_remembered_form_holds_each_readers_own_csrf_token():
    form = "{% remember %}<form>{% csrf_token %}</form>{{ tick }}{% endremember %}"
    draw = drawer("{% remember %}" + form + "{% csrf_token %}{% endremember %}{% csrf_token %}")
    first = draw(csrf_token="annsToken", tick=1)

    assert first.count('value="annsToken"') == 3
    assert draw(csrf_token="bensToken", tick=2) == first.replace("annsToken", "bensToken")


def test_a_fragment_forgets_its_oldest_drawings(monkeypatch):
    monkeypatch.setattr(remember, "DRAWINGS_PER_FRAGMENT", 2)
    draw = drawer("{% remember key %}{{ tick }}{% endremember %}")

    assert [draw(key=key, tick=tick) for tick, key in enumerate("abcba")] == list("01214")
