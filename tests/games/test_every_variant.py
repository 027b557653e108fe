"""Each variant through each part of a game. A picture's stored letter is never shown."""

import json
import re
from html import unescape
from random import Random

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from core.errors import Refused
from disputes.rules import Decision
from games import personal_data
from games.admin import GameAdmin
from games.models import Game
from games.practice.hints import hints_up_to
from games.practice.services import start_practice
from games.rules import Clue, CodeSpace, Options, Variant, score
from games.services import moves
from games.services.pad import write_on_pad
from games.solver import Level
from games.solver.analysis import analyse
from games.solver.findings import Attempt, GuessQuality
from games.solver.players import choose_guess
from games.spectating import watched_sheets
from games.templatetags.codes import illustrated
from games.wording.codes import code_in_words
from leagues.matches.finding import live_game
from leagues.models import Suggestion
from leagues.rules.knockout import codes_left
from leagues.teams import personal_data as team_data
from leagues.watching.scoreboard import Scoreboard
from tests import seasons
from tests.disputes import helpers as disputes
from tests.factories import UserFactory
from tests.games_played import MONDAY, count, fresh, guess, new_game, play
from tests.matches_played import new_match, new_team
from tests.smtp import html_of, text_of

# Two secrets, a guess that is neither, and a guess that repeats a symbol.
CODES = {
    Variant.THREE_PICTURES: ("dbf", "cfb", "bfd", "bbf"),
    Variant.FOUR_PICTURES: ("dbfc", "cfbd", "bfde", "bbfc"),
    Variant.THREE_DIGITS: ("427", "905", "274", "227"),
    Variant.CLASSIC: ("4271", "9053", "2748", "2274"),
    Variant.FIVE_DIGITS: ("42718", "90536", "27483", "22748"),
    Variant.WORDS: ("lamb", "fish", "palm", "ball"),
}
SMALL = [Variant.THREE_PICTURES, Variant.FOUR_PICTURES, Variant.THREE_DIGITS]
every_variant = pytest.mark.parametrize("variant", Variant)
small_games = pytest.mark.parametrize("variant", SMALL)
PICTURES = CodeSpace(Variant.THREE_PICTURES)


def said(html):
    """All that is seen or heard of a page."""
    html = re.sub(r'<[^>]*?(?:alt|aria-label|data-aloud)="([^"]*)"[^>]*>', r" \1 ", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def assert_shows(text, code, variant):
    space = CodeSpace(variant)
    assert code_in_words(code, space).replace(",", "") in text.replace(",", "")
    if space.is_pictures:
        # "a" and "A" are also a word.
        assert not re.findall(r"(?i)(?<![\w'’-])(?:[b-f]|[a-f]*[bcdf]{3}[a-f]*)(?![\w-])", text)


def game_of(variant, ann, ben, **options):
    return new_game(ann, ben, secrets=CODES[variant][:2], variant=variant, **options)


def test_the_smaller_games_have_the_codes_that_the_rules_promise():
    spaces = [*map(CodeSpace, SMALL), CodeSpace(Variant.THREE_DIGITS, leading_zero=True)]

    assert [len(space.codes()) for space in spaces] == [120, 360, 648, 720]


@pytest.mark.parametrize("typed", ["duck boat frog", "Duck, Boat and Frog.", "duckboatfrog", "dbf"])
def test_pictures_are_typed_by_name_or_initial(typed):
    assert PICTURES.read(typed) == "dbf"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("duck duck frog", "You used the duck twice."),
        ("duck frog", "That is 2 pictures."),
        ("duck cat frog", "The pictures are apple, boat, carrot, duck, elephant and frog."),
    ],
)
def test_a_refused_picture_guess_is_explained_by_name(ann, ben, typed, message):
    with pytest.raises(Refused) as refusal:
        guess(game_of(Variant.THREE_PICTURES, ann, ben), ann, typed)

    assert refusal.value.message == f"{message} Pick three different pictures."


@every_variant
def test_a_game_is_shown_played_reviewed_and_exported(variant, client, ann, ben):
    mine, theirs, miss, repeat = CODES[variant]
    game = play(game_of(variant, ann, ben, repeat_loses_turn=True), miss, repeat)
    client.force_login(ann)
    url = game.get_absolute_url()

    asked_again = client.post(url, {"form": "guess", "turn": 2, "guess": miss}).text
    game = play(game, repeat, miss, theirs, miss)
    pages = [client.get(url).text, client.get(reverse("games:review", args=[game.pk])).text]
    export = personal_data.export(ann)["games"][0]

    assert_shows(said(asked_again).partition("already tried")[2][:30], miss, variant)
    assert game.outcome.winner == 0
    for page in [asked_again, *pages, GameAdmin(Game, None).record(game)]:
        for code in (mine, miss, repeat):
            assert_shows(said(page), code, variant)
    assert_shows(json.dumps([export["my_side"], export["other_side"]]), theirs, variant)


@small_games
def test_a_game_is_played_by_mail(variant, ann, ben, post):
    _mine, theirs, miss, repeat = CODES[variant]
    game = game_of(variant, ann, ben, repeat_loses_turn=True)

    lost = post.play(ann, code_in_words(repeat, game.space))
    guess(game, ben, miss, post.now)
    asking = post.latest(ann)
    post.send(asking, code_in_words(theirs, game.space))
    guess(game, ben, miss, post.now)
    result = post.latest(ann)

    assert [turn.guess for turn in fresh(game).turns] == [repeat, miss, theirs, miss]
    assert ("repeats a picture" in text_of(lost)) == game.space.is_pictures
    assert ("The pictures are apple, boat" in text_of(asking)) == game.space.is_pictures
    for mail, code in ((lost, repeat), (asking, miss), (result, theirs)):
        assert_shows(re.sub(r"http\S+", "", text_of(mail)), code, variant)
        assert_shows(said(html_of(mail).partition("</head>")[2]), code, variant)


@small_games
def test_three_strikes_goes_to_the_tenth_turns_bulls(variant, ann, ben):
    space = CodeSpace(variant)
    mine, theirs, *_others = CODES[variant]
    near = next(code for code in space.codes() if score(mine, code).bulls == 2)
    far = next(code for code in space.codes() if score(theirs, code).bulls == 0)

    game = play(game_of(variant, ann, ben, three_strikes=True), *[far, near] * 10)

    assert (game.outcome.winner, game.outcome.ending) == (1, "last_turn_bulls")


@every_variant
def test_counting_by_hand_refuses_only_what_cannot_be(variant, client, ann, ben):
    length, miss = CodeSpace(variant).length, CODES[variant][2]
    game = play(game_of(variant, ann, ben, by_hand=True), miss)
    client.force_login(ben)

    assert_shows(said(client.get(game.get_absolute_url()).text), miss, variant)
    for clue in [(length - 1, 1), (length, 0), (1, length)]:
        with pytest.raises(Refused, match="Count again"):
            count(game, ben, *clue)
    assert count(game, ben, 0, length).turns[0].clue == (0, length)


@small_games
def test_a_dispute_shows_its_evidence_and_keeps_the_secret(variant, client, ann, ben, olga):
    mine, _theirs, miss, _repeat = CODES[variant]
    game = disputes.turns(game_of(variant, ann, ben, by_hand=True), miss, (miss, (0, 2)))
    case = disputes.question(game, ben)
    client.force_login(disputes.make_adjudicator(olga))

    page = said(client.post(case.get_absolute_url(), follow=True).text)

    assert_shows(page, mine, variant)
    assert f"{code_in_words(miss[0], game.space)} is a cow." in page
    with pytest.raises(Refused, match="spells out a secret"):
        disputes.rule(case, olga, Decision.STANDARD, f"It was {code_in_words(mine, game.space)}.")
    assert disputes.rule(case, olga, Decision.STANDARD).turns[1].clue == score(mine, miss)


@small_games
def test_spectators_see_the_guesses(variant, ann, ben):
    game = play(game_of(variant, ann, ben), CODES[variant][2])
    board = Scoreboard("League", ["Owls", "Foxes"], "", sheets=watched_sheets(game, MONDAY))

    page = render_to_string("leagues/watching/scoreboard.html", {"board": board})

    assert_shows(said(page), CODES[variant][2], variant)


def test_two_codes_of_four_pictures_share_at_least_two(ann, ben):
    game = play(game_of(Variant.FOUR_PICTURES, ann, ben, by_hand=True), "abcd")

    with pytest.raises(Refused, match="at least 2 of their pictures must be in your secret"):
        count(game, ben, 0, 1)


def test_count_back_counts_the_variants_codes(ann, ben):
    game = play(game_of(Variant.THREE_PICTURES, ann, ben), "ade", "ace", "cfb", "dbf")

    assert [codes_left(game.position(), side.place) for side in game.sides] == [6, 6]


@small_games
@pytest.mark.parametrize("level", Level)
def test_the_computer_finishes_at_every_level(variant, level):
    space, random = CodeSpace(variant), Random(1)
    for secret in random.sample(space.codes(), 5):
        history = []
        while secret not in dict(history):
            tried = choose_guess(space, level, history, random)
            history.append((space.read(tried), score(secret, tried)))
            assert len(history) <= (20 if level in (Level.EASY, Level.MEDIUM) else 7)


@small_games
def test_practice_gives_hints(variant, client, ann):
    options = Options(variant=variant)
    game = start_practice(
        player=ann, options=options, level=Level.EASY, moves_first=True, now=MONDAY
    )
    moves.lock_secret(game_id=game.pk, player=ann, text=None, now=MONDAY)
    client.force_login(ann)

    page = said(client.post(reverse("games:hint", args=[game.pk]), {"hint": 3}).text)

    assert f"{len(game.space.codes())} codes are possible." in page
    assert_shows(page, "abcd"[: game.space.length] if game.space.is_pictures else "123", variant)


def test_a_hint_names_pictures_and_a_page_draws_them():
    hints = hints_up_to(
        "2", PICTURES, [("abc", Clue(0, 0)), ("def", Clue(1, 2)), ("dab", Clue(1, 0))]
    )

    assert hints.sentences == (
        "Only 1 code is possible.",
        "The apple, the boat and the carrot are not in the secret.",
        "The duck comes first.",
        "The frog comes second.",
        "The elephant comes third.",
    )
    drawn = illustrated(f"<b> {hints.sentences[1]}", PICTURES)
    assert re.sub(r'<img [^>]*alt="(\w+)">', r"[\1]", re.sub("</?span.*?>", "", drawn)) == (
        "&lt;b&gt; [apple] [boat] and [carrot] are not in the secret."
    )
    assert drawn.count('<span class="in-sentence">') == 2  # The apple and the boat are one row.


@pytest.mark.parametrize(
    ("variant", "guesses"),
    [
        (Variant.THREE_PICTURES, ("abc", "def")),
        (Variant.THREE_PICTURES, ("abc", "abd")),
        (Variant.FOUR_PICTURES, ("abcd", "abef")),
        (Variant.FOUR_PICTURES, ("abcd", "bacd")),
        (Variant.THREE_DIGITS, ("123", "456")),
    ],
)
def test_a_childs_test_is_faulted_only_if_it_rules_nothing_out(variant, guesses):
    space = CodeSpace(variant)
    sheets = {
        tuple(Attempt(tried, score(secret, tried)) for tried in guesses)
        for secret in space.codes()
        if secret != guesses[0]
    }

    for sheet in sheets:
        step = analyse(space, sheet).steps[-1]
        is_faulted = step.judgement.verdict == GuessQuality.IGNORED_CLUE
        assert is_faulted == (step.after.count == step.before and step.judgement.accuracy == 0)


def test_a_clue_in_pictures_is_so_many_animals(client, ann, ben):
    game = play(game_of(Variant.THREE_PICTURES, ann, ben), "bfd", "ace")
    client.force_login(ann)

    page = client.get(game.get_absolute_url()).text

    herds = re.findall(r'class="herd-clue" role="img" aria-label="(.*?)">(.*?)</span></span>', page)
    drawn = {words: re.findall(r"(?:icon|sign)-(\w+)", herd) for words, herd in herds}
    assert drawn == {"1 bull, 1 cow": ["bull", "cow"], "0 bulls, 0 cows": ["nothing"]}


@small_games
def test_a_challenge_is_made_and_accepted(variant, client, ann, ben):
    mine, theirs = (code_in_words(code, CodeSpace(variant)) for code in CODES[variant][:2])
    client.force_login(ann)
    fields = {"opponent": "ben", "variant": variant, "secret": mine, "leading_zero": True}
    waiting = client.post("/challenge/", fields, follow=True)
    client.force_login(ben)
    client.post(waiting.request["PATH_INFO"], {"secret": theirs})

    game = Game.objects.get()
    assert_shows(said(waiting.text), CODES[variant][0], variant)
    assert {side.secret for side in game.sides} == set(CODES[variant][:2])
    assert game.leading_zero == game.space.is_digits


@small_games
def test_a_league_at_own_pace_is_played_in_the_variant(variant, olga):
    league = seasons.club(olga, size=2, variant=variant)
    league.divisions.update(own_pace=True)
    seasons.tick(now := seasons.at(1))
    game = seasons.game_of(seasons.fixtures_on(league, 1)[0])
    first, second = game.sides

    guess(game, first.spokesperson, code_in_words(second.secret, game.space), now)
    miss = next(code for code in game.space.codes() if code != first.secret)

    assert game.variant == variant
    assert guess(game, second.spokesperson, miss, now).outcome is None
    assert guess(game, second.spokesperson, first.secret, now).outcome.winner == 0


def test_a_team_suggests_pictures(client, ann, ben, olga):
    owls, foxes = new_team("Owls", ann, olga), new_team("Foxes", ben, UserFactory())
    game = live_game(new_match(owls, foxes, variant=Variant.THREE_PICTURES))
    client.force_login(ann)
    fields = {"form": "suggest", "suggestion": "duck boat frog", "number": Suggestion.FOR_SECRET}

    page = client.post(game.get_absolute_url(), fields, follow=True).text

    assert_shows(said(page), "dbf", Variant.THREE_PICTURES)
    assert team_data.export(ann)["huddle_suggestions"][0]["code"] == "duck, boat, frog"


@small_games
def test_only_pictures_get_signs_from_the_home_page_to_playing_again(variant, client, ann):
    options, level = Options(variant=variant), Level.EASY
    game = start_practice(player=ann, options=options, level=level, moves_first=True, now=MONDAY)
    client.force_login(ann)
    home = client.get("/").text
    moves.lock_secret(game_id=game.pk, player=ann, text=None, now=MONDAY)
    moves.resign(game_id=game.pk, player=ann, now=MONDAY)
    ending = client.get(game.get_absolute_url()).text

    shown = {'alt="apple"' in home, "sign-again" in ending, "sign-home" in ending}
    assert shown == {game.space.is_pictures}
    assert "sign-cup" not in ending


def test_a_ruling_keeps_the_pad_and_warns_only_the_side_whose_clue_changed(client, ann, ben, olga):
    game = game_of(Variant.THREE_PICTURES, ann, ben, by_hand=True)
    game = disputes.turns(game, "bfd", ("bfd", (0, 2)))
    for player in (ann, ben):
        write_on_pad(game_id=game.pk, player=player, marks={"f": "out"}, notes=None, now=MONDAY)
    case = disputes.question(game, ben)
    disputes.rule(case, disputes.make_adjudicator(olga), Decision.STANDARD)

    for player in (ann, ben):
        client.force_login(player)
        page = said(client.get(game.get_absolute_url()).text)
        assert "frog: out" in page
        assert ("check the marks on your pad" in page) == (player == ben)
