import csv
import io

from django.template.loader import render_to_string
from django.utils import timezone
from python_calamine import CalamineWorkbook

from games.review.services import make_queued_reviews
from games.review.summaries import Summary
from schools.homework.setting import withdraw
from schools.models import Act, Pupil
from schools.progress.figures import Figures, Progress, Share, progress_of, variants_met
from tests.games_played import MONDAY, count, guess, new_game
from tests.schools.homework.helpers import DAY, set_work, solve_next


def test_the_class_view_counts_missed_clues_and_miscounts(teacher, class_4b, amara, tom):
    game = new_game(amara.user, tom.user, by_hand=True)
    # Amara is told that 1 is not in Tom's secret, and tries it again. She also miscounts once.
    for mover, counter, text, clue in [
        (amara, tom, "1246", (0, 0)),
        (tom, amara, "5689", (0, 1)),
        (amara, tom, "1264", (0, 0)),
    ]:
        guess(game, mover.user, text)
        count(game, counter.user, *clue)
    guess(game, tom.user, "4271")
    make_queued_reviews(MONDAY)
    hers, his = (progress_of(each, MONDAY).by_variant["classic"] for each in (amara, tom))
    assert (hers.missed, hers.miscounted, his.miscounted) == ((1, 2), (1, 1), (0, 2))
    assert "1 of 2" in teacher.get(f"{class_4b.get_absolute_url()}progress/").text
    review = f"{amara.get_absolute_url()}games/{game.pk}/"
    assert review in teacher.get(f"{amara.get_absolute_url()}progress/").text
    assert "Game review" in teacher.get(review).text


def test_a_live_game_has_no_review_for_the_teacher(teacher, amara, tom):
    game = new_game(amara.user, tom.user)
    assert teacher.get(f"{amara.get_absolute_url()}games/{game.pk}/").status_code == 404


def reviewed(accuracy, variant="classic"):
    return Summary(1, "g", MONDAY, False, False, accuracy, 5, 0, 0, 0, variant)


def test_accuracy_over_time():
    figures = Figures([reviewed(each) for each in (40, None, 50, 90)])
    assert (figures.accuracy, figures.change, figures.line) == (60, 50, "0,60 150,50 300,10")


def test_half_a_per_cent_is_rounded_up():
    assert render_to_string("schools/progress/share.html", {"share": Share(2, 16)})[:3] == "13%"


def test_counting_practice_is_exported_with_no_level(teacher, class_4b, amara):
    for kind in ("crack", "count"):
        set_work(class_4b, kind=kind, level=2, pupils=[amara])
    sheet = teacher.post(f"{class_4b.get_absolute_url()}homework.csv").text
    assert [row["Level"] for row in csv.DictReader(io.StringIO(sheet))] == ["2", ""]


def test_games_of_different_sizes_never_share_an_average():
    games = [reviewed(100, "three_pictures"), reviewed(40), reviewed(60)]
    progress = Progress(None, "", games, [])
    accuracies = {variant: each.accuracy for variant, each in progress.by_variant.items()}
    assert accuracies == {"three_pictures": 100, "classic": 50}
    assert variants_met([progress]) == ["classic", "three_pictures"]


def test_progress_takes_in_homework_but_not_what_was_withdrawn(teacher, class_4b, amara):
    solve_next(set_work(class_4b, count=1), amara)
    solve_next(set_work(class_4b, count=1, kind="count"), amara)
    set_work(class_4b, days=0, now=timezone.now() - 2 * DAY)
    withdraw(homework=set_work(class_4b), now=MONDAY)
    page = teacher.get(f"{class_4b.get_absolute_url()}progress/")
    (hers, figures), _his = page.context["rows"]
    assert (hers.homework_done, hers.homework_late, figures.unaided) == ((2, 3), 1, (1, 1))
    assert "Solved 1 puzzle, 1 with" in teacher.get(f"{amara.get_absolute_url()}progress/").text


def test_exports_keep_names_as_text_and_go_in_the_log(teacher, school, class_4b, amara):
    Pupil.objects.filter(pk=amara.pk).update(name="=1+1", reference="007")
    work = set_work(class_4b, count=1)
    solve_next(work, amara)
    url = class_4b.get_absolute_url()
    assert teacher.get(f"{url}progress.xlsx").status_code == 302
    assert not school.log.filter(act=Act.EXPORT_PROGRESS).exists()

    book = CalamineWorkbook.from_filelike(io.BytesIO(teacher.post(f"{url}progress.xlsx").content))
    progress, homework = (book.get_sheet_by_name(name).to_python() for name in book.sheet_names)
    assert progress[1] == ["=1+1", "007", "Three digits", 0, "", "", 0, 0, 0, 0, 1, 1]
    assert progress[2][:4] == ["Tom Hale", "", "", 0]
    hers = dict(zip(*homework[:2], strict=True))
    assert (hers["Name"], hers["Due"], hers["State"]) == ("=1+1", work.due_on, "Done")

    for name in ("progress", "homework"):
        assert teacher.post(f"{url}{name}.csv").text.splitlines()[1].startswith('\'=1+1,"=""007')
    lines = school.log.filter(act=Act.EXPORT_PROGRESS).values_list("school_class", "pupils")
    assert list(lines) == [(class_4b.pk, 2)] * 3
