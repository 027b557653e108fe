import re
from random import Random

import pytest

from games.models import Game
from games.review.summaries import Summary
from games.rules import Variant
from schools.lessons import ability
from schools.lessons.pairing import arrange, pair_up
from tests.games_played import MONDAY
from tests.schools.factories import make_class


def game(pupil_id, accuracy, variant="classic", guesses=8, is_team=False):
    return Summary(
        user_id=pupil_id,
        game_id="",
        finished_at=MONDAY,
        is_practice=False,
        is_team=is_team,
        variant=variant,
        accuracy=accuracy,
        guesses_made=guesses,
        clues_ignored=0,
        counts_made=0,
        miscounts=0,
    )


def weakest_first(games, pupils=(1, 2, 3)):
    return sorted(pupils, key=ability.abilities(pupils, games).get)


def games_of(count, side_size, *, mixed, seed=0):
    order = arrange(range(count), side_size, mixed=mixed, random=Random(seed))
    return pair_up(order, side_size)


def test_a_pupil_with_no_history_is_in_the_middle_and_so_is_one_lucky_guess():
    games = [game(1, 90), game(3, 50), game(2, 100, guesses=1)]
    assert weakest_first(games) == [3, 2, 1]
    assert ability.finding_it_hard(ability.abilities([1, 2, 3], games)) == {3}
    assert ability.abilities([1, 2], []) == {1: 0, 2: 0}


def test_a_small_game_does_not_flatter():
    assert weakest_first([game(1, 70), game(2, 78, "three_pictures")], (1, 2)) == [2, 1]


def test_many_games_and_ones_own_count_for_more():
    rest = [game(pupil, 60) for pupil in (4, 5, 6, 7)]
    games = [game(1, 90, is_team=True), game(2, 90), *[game(3, 90)] * 3, *rest]
    assert weakest_first(games, (3, 2, 1, 4, 5, 6, 7))[4:] == [1, 2, 3]


def test_every_variant_has_a_yardstick_and_all_but_one_a_smaller_game():
    assert set(ability.EASY_ACCURACY) == set(Variant)
    assert [each for each in Variant if not ability.smaller_than(each)] == ["three_pictures"]
    assert ability.smaller_than(Variant.CLASSIC) == [
        "three_digits",
        "four_pictures",
        "three_pictures",
    ]


@pytest.mark.parametrize("side_size", [1, 2, 3, 4])
def test_similar_games_are_of_neighbours_and_either_way_everyone_plays_once(side_size):
    for count in range(2, 36):
        for first, second in games_of(count, side_size, mixed=False):
            assert max(first + second) - min(first + second) == len(first + second) - 1
        mixed = games_of(count, side_size, mixed=True)
        assert sorted(rank for a, b in mixed for rank in a + b) == list(range(count))


def test_mixed_pairs_are_half_a_class_apart_and_mixed_teams_are_level():
    assert {abs(a - b) for (a,), (b,) in games_of(30, 1, mixed=True)} == {15}
    assert {sum(side) for pair in games_of(28, 2, mixed=True) for side in pair} == {27}


@pytest.mark.parametrize("mixed", [False, True])
def test_no_place_on_the_page_gives_a_rank_away(mixed):
    places = {arrange(range(7), 1, mixed=mixed, random=Random(n)).index(0) for n in range(80)}
    assert places == set(range(7))


class TestAClass:
    """Ada and Bo find it hard, and Ed and Flo easy."""

    @pytest.fixture
    def send(self, teacher, school, monkeypatch):
        self.school_class = make_class(school, "4B", ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"])
        ids = list(self.school_class.pupils.values_list("pk", flat=True))
        history = map(game, ids, (35, 40, 70, 72, 90, 95))
        monkeypatch.setattr(ability, "summaries_of", lambda *_, games=list(history): games)

        def send(page="pair-up", **fields):
            sent = {"present": ids, "side_size": 1, "grouping": "similar", "eases": "on"}
            return teacher.post(f"{self.school_class.get_absolute_url()}{page}/", sent | fields)

        return send

    def games(self):
        return {
            " ".join(sorted(member.user.pupil.name for member in each.members)): each.variant
            for each in Game.objects.all()
        }

    def test_one_press_pairs_like_with_like_and_the_screen_does_not_say(self, send, teacher):
        screen = teacher.get(send().url).text
        assert self.games() == {"Ada Bo": "three_digits", "Cy Di": "classic", "Ed Flo": "classic"}
        assert not re.search("(?i)digits|smaller|similar|ability", screen)

    def test_the_teacher_can_change_which_games_are_smaller(self, send):
        page = send(choose="").text
        places = dict(re.findall(r'name="(place_\d)" value="(\d+)"', page))
        names = re.findall(r'name="swap"[^>]*> <span>(\w+)', page)
        proposed = re.findall(r'name="smaller" value="(\d)" checked', page)
        assert proposed == [str(names.index("Ada") // 2 + 1)]
        send(placed="", smaller=names.index("Cy") // 2 + 1, size="four_pictures", **places)
        assert self.games() == {"Ada Bo": "classic", "Cy Di": "four_pictures", "Ed Flo": "classic"}

    def test_a_race_can_be_smaller_too(self, send, client):
        send("race")
        for pupil in self.school_class.pupils.filter(name__in=["Bo", "Cy"]):
            client.force_login(pupil.user)
            client.post("/lesson/race/")
        assert self.games() == {"Bo": "three_digits", "Cy": "classic"}
