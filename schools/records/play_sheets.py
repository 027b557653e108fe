"""The export's sheets about what a school's pupils have played.

As in a pupil's own download, whatever could give a secret away waits for the game's result. Of
another school they hold only its teams' names and moves.
"""

from collections.abc import Iterator

from django.db.models import Q, QuerySet, prefetch_related_objects
from django.utils.translation import gettext as _

from accounts.models import User
from disputes.models import Case, Ruling, Statement, Viewing
from games.models import Game, Member, Review, Side, Turn
from games.models.game import KEEPER
from games.review.rounding import whole
from games.rules import Clue, CodeSpace
from games.wording import endings
from games.wording.codes import code_in_words
from games.wording.options import describe_options, describe_secret
from games.wording.pad import marks_in_words
from leagues.models import Departure, Fixture, LogLine, Membership, Message, Suggestion, Vote
from schools.models import Announcement, Lesson, Pairing, School
from schools.records.register_sheets import Rows, yes_or_no

GAMES_AT_ONCE = 500


class Names:
    """Not `names_seen_by`, since the lead who asks may teach at the other side's school too."""

    def __init__(self, school: School) -> None:
        pupils = school.pupils.values_list("pk", "name", "user__username")
        self.own = {pk: f"{name} ({alias})" for pk, name, alias in pupils}

    def of(self, user: User | None) -> str:
        if not user:
            return ""
        if user.is_pupil and not user.erased_at:
            return self.own.get(user.pk, _("A pupil of another school"))
        return str(user)

    def of_side(self, side: Side) -> str:
        members = (each.user for each in side.game.members if each.side_id == side.pk)
        return side.team_name or self.of(next(members, None)) or _("The computer")


def lessons(school: School) -> Rows:
    yield _("Lesson"), _("Class"), _("Kind"), _("Started"), _("Ended")
    held = Lesson.objects.filter(school_class__school=school).order_by("pk")
    for each in held.select_related("school_class"):
        kind = each.get_kind_display()
        yield each.pk, each.school_class.name, kind, each.started_at, each.ended_at


def games(school: School) -> Rows:
    """A row for each of the school's sides, so a pair's game has two and a racer's one."""
    yield (
        *(_("Game"), _("Started"), _("Lesson"), _("League"), _("Rules"), _("Team"), _("Pupils")),
        *(_("Against"), _("Finished"), _("Result"), _("Secret"), _("Guesses")),
        *(_("The other side's guesses"), _("Notes"), _("Marks"), _("Accuracy")),
        *(_("Clues missed"), _("Miscounts")),
    )
    names, own = Names(school), _sides_of(school).exclude(computer_level=KEEPER)
    # At own pace, a game that they have not come to would tell how the other side is getting on.
    reached = own.exclude(is_queued=True, game__result=None).order_by("game__started_at", "pk")
    sides = list(reached.values_list("game", "seat"))
    for start in range(0, len(sides), GAMES_AT_ONCE):
        yield from _game_rows(sides[start : start + GAMES_AT_ONCE], names)


def _game_rows(sides: list[tuple[str, int]], names: Names) -> Rows:
    ids = {game_id for game_id, _seat in sides}
    whole = Game.objects.filter(pk__in=ids).read_whole()
    prefetch_related_objects(list(whole.values()), "result")
    lesson_of = dict(Pairing.objects.filter(game__in=ids).values_list("game", "lesson"))
    fixtures = Fixture.objects.filter(match__entries__game__in=ids)
    league_of = dict(fixtures.values_list("match__entries__game", "league__name"))
    reviews = Review.objects.filter(side__game__in=ids).exclude(analysis=None).defer("analysis")
    review_of = {review.pk: review for review in reviews}
    for game_id, seat in sides:
        game = whole[game_id]
        side = game.sides[seat]
        players = (names.of(each.user) for each in game.members if each.side_id == side.pk)
        yield (
            *(game.pk, game.started_at, lesson_of.get(game.pk), league_of.get(game.pk)),
            describe_secret(game.space)
            if game.is_solo
            else " ".join(describe_options(game.options)),
            *(side.team_name, "; ".join(players), names.of_side(side.opponent)),
            *_once_over(side, review_of.get(side.pk)),
        )


def _once_over(side: Side, review: Review | None) -> tuple[object, ...]:
    game = side.game
    if not (game.is_over and game.outcome):
        return (None, _("Not finished"), *[None] * 8)
    outcome = game.outcome
    result, _tone = (
        endings.solo_badge(outcome) if game.is_solo else endings.badge(outcome, side.place)
    )
    accuracy = None if not review or review.accuracy is None else whole(review.accuracy)
    return (
        *(
            game.finished_at,
            result,
            code_in_words((side.opponent if game.is_solo else side).secret, game.space),
        ),
        *("; ".join(_turns(of)) for of in (side, side.opponent)),
        side.pad_notes.strip(),
        "; ".join(map(": ".join, marks_in_words(side.pad_marks, game.space).items())),
        *(accuracy, review and review.clues_ignored, review and review.miscounts),
    )


def _turns(side: Side) -> Iterator[str]:
    space = side.game.space
    return (_turn(turn, space) for turn in side.game.turns if turn.seat == side.seat)


def _turn(turn: Turn, space: CodeSpace) -> str:
    """It looks up only the words that it needs, since a school has a great many turns."""
    words = [code_in_words(turn.guess, space), turn.given and _clue(turn.given)]
    if turn.correction:
        words += [turn.given and _("corrected to"), _clue(turn.correction)]
    if turn.lost:
        words.append(_("(lost)"))
    if turn.struck_at:
        words.append(_("(struck)"))
    return " ".join(filter(None, words))


def _clue(clue: Clue) -> str:
    return f"{clue.bulls}B {clue.cows}C"


def teams(school: School) -> Rows:
    yield _("League"), _("Team"), _("Pupil"), _("Joined"), _("Spokesperson"), _("Has left")
    names = Names(school)
    memberships = Membership.objects.filter(user__pupil__school=school).order_by("team", "pk")
    for each in memberships.select_related("user", "team__entry__league"):
        team = each.team
        yield (
            *(team.entry.league.name if hasattr(team, "entry") else "", team.name),
            *(names.of(each.user), each.joined_at),
            *(yes_or_no(team.spokesperson_id == each.user_id), yes_or_no(False)),
        )
    departures = Departure.objects.filter(user__pupil__school=school).order_by("pk")
    for gone in departures.select_related("user", "team", "league"):
        league, team_name = (each.name if each else "" for each in (gone.league, gone.team))
        yield league, team_name, names.of(gone.user), None, yes_or_no(False), yes_or_no(True)


def team_talk(school: School) -> Rows:
    yield _("Game"), _("Pupil"), _("Did"), _("What"), _("When")
    names, over = Names(school), _sides_of(school).exclude(game__result=None)
    for said in Message.objects.filter(side__in=over).select_related("side", "author").iterator():
        yield said.side.game_id, names.of(said.author), _("Said"), str(said.words), said.sent_at
    ideas = Suggestion.objects.filter(side__in=over)
    for idea in ideas.select_related("side__game", "author").iterator():
        yield idea.side.game_id, names.of(idea.author), _("Suggested"), _idea(idea), None
    votes = Vote.objects.filter(suggestion__in=ideas)
    for vote in votes.select_related("suggestion__side__game", "voter").iterator():
        idea = vote.suggestion
        yield idea.side.game_id, names.of(vote.voter), _("Voted for"), _idea(idea), None


def _idea(idea: Suggestion) -> str:
    return code_in_words(idea.code, idea.side.game.space)


def cases(school: School) -> Rows:
    yield _("Case"), _("Game"), _("When"), _("Who"), _("Did"), _("Words")
    names = Names(school)
    staff = set(school.teachers.values_list("pk", flat=True))
    theirs = Case.objects.filter(game__in=_sides_of(school).values("game")).order_by("pk")
    for case in theirs.select_related("opened_by", "game"):
        key = case.pk, case.game_id
        yield *key, case.opened_at, names.of(case.opened_by), _("Opened"), case.get_kind_display()
        for said in Statement.objects.filter(case=case).select_related("author"):
            if said.author_id in names.own:
                yield *key, said.made_at, names.of(said.author), _("Said"), str(said)
        # What another school's referee wrote may name one of its children.
        is_own = case.game.organisation_id == school.organisation_id
        for seen in Viewing.objects.filter(case=case).select_related("referee"):
            if is_own or seen.referee_id in staff:
                yield *key, seen.opened_at, names.of(seen.referee), _("Opened the evidence"), ""
        for ruling in Ruling.objects.filter(case=case).select_related("made_by"):
            ours = is_own or ruling.made_by_id in staff
            who = names.of(ruling.made_by) if ours else _("The organisers")
            why = ruling.reason if ours and case.game.is_over else ""
            yield *key, ruling.made_at, who, ruling.get_decision_display(), why


def league_notes(school: School) -> Rows:
    """What the school's own teachers did and wrote in its leagues."""
    yield _("League"), _("When"), _("Who"), _("Did"), _("Left"), _("Joined"), _("Words")
    names = Names(school)
    lines = LogLine.objects.filter(school=school.organisation_id).order_by("pk")
    for line in lines.select_related("league", "by", "leaving", "joining"):
        people = names.of(line.leaving), names.of(line.joining)
        yield line.league.name, line.at, names.of(line.by), str(line), *people, line.reason
    written = Announcement.objects.filter(
        league__schools=school.organisation_id, by__schools=school
    )
    for each in written.select_related("league", "by").reverse():
        yield each.league.name, each.at, str(each.by), _("Announced"), "", "", each.text.strip()


def _sides_of(school: School) -> QuerySet[Side]:
    """With those of its lessons whose players have all been erased."""
    seats = Member.objects.filter(user__pupil__school=school).values("side")
    in_lessons = Side.objects.filter(game__organisation=school.organisation_id).values("pk")
    return Side.objects.filter(Q(pk__in=seats) | Q(pk__in=in_lessons))
