from django.template import Context, Engine
from django.utils import translation

PAGE = '{% load i18n %}{% translate "Monday" %} {% translate day %} {% url "games:game" day %}'


def test_remembered_tags_still_follow_the_language_and_variables():
    engine = Engine(
        loaders=[
            (
                "config.templating.Loader",
                [("django.template.loaders.locmem.Loader", {"page": PAGE})],
            )
        ],
        libraries={"i18n": "django.templatetags.i18n"},
    )

    def draw(language, day):
        with translation.override(language):
            return engine.get_template("page").render(Context({"day": day}))

    assert draw("en", "Friday") == "Monday Friday /game/Friday/"
    assert draw("fr", "Sunday") == "lundi dimanche /game/Sunday/"
    assert draw("en", "Sunday") == "Monday Sunday /game/Sunday/"
