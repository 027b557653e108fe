import pytest
from django.urls import reverse


@pytest.mark.parametrize(
    ("variant", "places", "symbol"),
    [("three_pictures", 3, 'alt="duck"'), ("five_digits", 5, " 9 "), ("chess", 4, " 9 ")],
)
def test_a_score_sheet_has_the_places_and_symbols_of_its_game(
    teacher, school, variant, places, symbol
):
    page = teacher.get(reverse("schools:score_sheets", args=[school.pk]), {"variant": variant})

    assert page.text.count('class="place"') == 2 * 12 * places
    assert symbol in page.text.partition('class="symbols"')[2].partition("</p>")[0]
