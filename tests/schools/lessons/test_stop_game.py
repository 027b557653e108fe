from games.models import Game
from schools.lessons.pairs import free_pupils
from tests.schools.factories import make_class


def test_stopping_one_game_frees_its_players_and_no_others(teacher, school, start_lesson):
    school_class = make_class(school, "4B", ["Ada", "Bo", "Cy", "Di"])
    lesson = start_lesson(school_class)
    game, url = lesson.pairings.first().game, f"{lesson.get_absolute_url()}stop/"
    assert game.pk in teacher.get(url).text
    for _double_click in range(2):
        assert teacher.post(url, {"game": game.pk}).url == lesson.get_absolute_url()
    assert {pupil.user for pupil in free_pupils(school_class)} == {m.user for m in game.members}
    assert Game.objects.get(pk=game.pk).result.verdict == "no_result"
    assert game.pk not in teacher.get(url).text


def test_another_lessons_game_cannot_be_stopped(teacher, school, class_4b, start_lesson):
    other = start_lesson(make_class(school, "5C", ["Ada", "Bo"])).pairings.get().game
    teacher.post(f"{start_lesson(class_4b).get_absolute_url()}stop/", {"game": other.pk})
    assert Game.objects.live().count() == 2
