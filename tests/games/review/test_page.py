import re
from importlib import import_module

import pytest
from django.apps import apps
from django.template.defaultfilters import floatformat
from django.utils.html import strip_tags

from games.models import Review, Venue
from games.review import rounding, storage
from games.review.services import NotFinished, review_of
from games.services import moves
from games.solver import Level, analysis, players
from games.solver.findings import Attempt
from tests.factories import UserFactory
from tests.games.practice.helpers import practise, set_computers_secret
from tests.games_played import MONDAY, fresh, new_game, play


@pytest.fixture
def finished(ann, ben):
    """Ann looks for 9053 and Ben for 4271."""
    guesses = ["1247", "1234", "9035", "4278", "5678", "4273", "9053", "4217"]
    return play(new_game(ann, ben), *guesses)


def review(client, game, viewer):
    client.force_login(viewer)
    return client.get(f"/game/{game.pk}/review/")


def test_each_player_sees_both_sides_with_their_own_first(client, finished, ann, ben):
    for viewer, sought in [(ann, ["9053", "4271"]), (ben, ["4271", "9053"])]:
        sheets = review(client, finished, viewer).context["sheets"]

        assert [sheet.sought for sheet in sheets] == sought


def test_says_what_was_proved_and_what_was_overlooked(client, finished, ann):
    page = review(client, finished, ann).text

    assert "1, 2, 4 and 7 are not in the secret." in page
    assert "After guess 3 only one code was possible: 4271." in page
    assert "If the secret were 4217, 4278 would have got 2 bulls, 1 cow." in page


def test_names_the_ruled_out_digits_that_were_used_again(client, ann, ben):
    game = play(new_game(ann, ben), "1247", "1234", "7421", "4271")

    page = review(client, game, ann).text

    assert "No bulls and no cows ruled out 1, 2, 4 and 7, but guess 2 used 1, 2, 4 and 7." in page


def test_two_codes_left_are_told_without_averages(client, ann, ben):
    game = play(new_game(ann, ben), "1247", "1234", "1356", "5678", "9035", "1235", "9503", "4271")

    page = review(client, game, ann).text

    assert "Only two codes fitted the clues, so it was best to try one, such as 9053." in page


@pytest.mark.parametrize(("level", "verdict"), [("strong", "probe"), ("easy", "test")])
def test_only_a_strong_computer_is_said_to_mean_every_test(ann, monkeypatch, level, verdict):
    script = iter(["sale", "post", "sign"])
    monkeypatch.setattr(players, "choose_guess", lambda *told: next(script))
    game = practise(ann, "blow", level=Level(level), variant="words")
    set_computers_secret(game, "wind")
    game = play(game, "cart", "lamp", "wind")

    judgement = storage.load(review_of(game.sides[1]).analysis).steps[2].judgement

    assert judgement.verdict == verdict


def test_the_chart_reads_aloud(client, finished, ann):
    label = "Codes left: 4,536 at the start; 207 after guess 1; 3 after guess 2; 1 after guess 3"

    assert label in review(client, finished, ann).text


def test_the_ending_links_to_the_review(client, finished, ann):
    client.force_login(ann)

    assert f"/game/{finished.pk}/review/" in client.get(finished.get_absolute_url()).text


def test_a_live_game_is_not_analysed(client, ann, ben):
    game = play(new_game(ann, ben), "1234")

    assert review(client, game, ann).url == game.get_absolute_url()
    with pytest.raises(NotFinished):
        review_of(game.sides[0])
    assert not Review.objects.exists()


def test_an_outsider_gets_a_404(client, finished, olga):
    assert review(client, finished, olga).status_code == 404


def test_is_computed_once(client, finished, ann, ben, monkeypatch):
    review(client, finished, ann)
    monkeypatch.delattr(analysis, "analyse")

    assert review(client, finished, ben).status_code == 200


def test_is_stored_without_loss(finished):
    review_of(finished.sides[0])
    sheet = [Attempt(turn.guess, turn.given) for turn in finished.turns[::2]]

    assert storage.load(Review.objects.get().analysis) == analysis.analyse(finished.space, sheet)


def test_a_game_called_off_has_nothing_to_review(client, ann, ben):
    game = new_game(ann, ben, secrets=("", ""))
    moves.abort(game_id=game.pk, player=ann, now=MONDAY)

    assert review(client, game, ann).text.count("There were no guesses on this side.") == 2


def test_a_lost_turn_is_marked_and_its_letters_are_kept_from_another_child(client, ann, ben):
    game = new_game(
        ann,
        ben,
        secrets=("cart", "wind"),
        variant="words",
        repeat_loses_turn=True,
        venue=Venue(presets_only=True),
    )
    play(game, "poop", "cart")

    page = review(client, fresh(game), ben).text

    assert "Lost turn" in page
    assert "poop" not in page.lower()


@pytest.fixture
def worked_example(client, ben):
    """A pupil looks for the secret with the guesses that the rules page teaches."""
    guesses = re.findall(r'<li><span class="code">(\d+)</span>', client.get("/rules/").text)
    assert guesses == ["1234", "5678", "1290", "4290", "4218", "4271"]
    pupil = UserFactory(is_pupil=True)
    replies = ["1023", "1024", "1025", "1026", "1027", "1023"]
    game = new_game(pupil, ben, secrets=("9053", "4271"))
    return pupil, play(
        game, *(code for pair in zip(guesses, replies, strict=True) for code in pair)
    )


def test_the_example_in_the_rules_draws_no_fault(client, worked_example):
    pupil, game = worked_example

    sheet = review(client, game, pupil).context["sheets"][0]

    assert sheet.clues_ignored == 0
    assert [turn.step.judgement.verdict for turn in sheet.turns[1:4]] == ["test"] * 3


def test_a_pupil_gets_one_sentence_for_each_guess_and_no_figure_unasked(client, worked_example):
    pupil, game = worked_example

    page = review(client, game, pupil).text

    unfolded = re.sub(r"(?s)<details.*?</details>", "", page[page.index("<main") :])
    assert re.findall(r"<p>(Th.*?)</p>", unfolded)[:6] == [
        "This was a good way to start.",
        *["This could not be the secret, but it was a good way to find out more."] * 3,
        "This fitted every clue, so it could have been the secret.",
        "This was the secret!",
    ]
    assert not re.search(r"%|codes", strip_tags(unfolded))
    assert "207 codes are possible." in page


def test_a_review_stored_with_the_old_verdicts_is_judged_as_a_new_one(worked_example):
    for side in worked_example[1].sides:
        review_of(side)
    fair = list(Review.objects.order_by("pk").values())
    for old in Review.objects.all():
        for judgement in (step["judgement"] for step in old.analysis["steps"]):
            if judgement["verdict"] == "test":
                judgement["verdict"] = "ignored_clue"
                old.clues_ignored += 1
        old.save()
    assert Review.objects.earliest("pk").clues_ignored == 3

    import_module("games.migrations.0013_fair_reviews").judge_again(apps, None)

    assert list(Review.objects.order_by("pk").values()) == fair
    assert fair[1]["clues_ignored"]


@pytest.mark.parametrize(
    ("expected", "shown"),
    [(11.8, "12"), (9.96, "10"), (9.94, "9.9"), (1.25, "1.3"), (10.5, "11"), (999.6, "1,000")],
)
def test_figures_are_rounded_and_not_cut(expected, shown):
    assert rounding.about(expected) == shown


def test_half_a_percent_goes_up_here_as_it_does_in_progress():
    assert rounding.whole(62.5) == int(floatformat(62.5, 0)) == 63


def test_a_lone_guess_has_the_accuracy_of_its_sheet(client, ann, ben):
    game = play(new_game(ann, ben), "9053", "1234")

    for sheet in review(client, game, ann).context["sheets"]:
        assert sheet.turns[0].comparison["accuracy"] == sheet.accuracy == 100
