"""How well each pupil plays, from Progress, to choose partners. No page shows it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime, timedelta
from statistics import median

from games.review.summaries import Summary, summaries_of
from games.rules import Variant
from schools.models import Pupil, SchoolClass

# A small game flatters, so accuracy counts from what the Easy computer gets in a game of that
# size (its mean over 40 games, or 12 of five digits). Medium then scores 0.4 to 0.6 in every size.
EASY_ACCURACY = {
    Variant.THREE_PICTURES: 73,
    Variant.FOUR_PICTURES: 61,
    Variant.THREE_DIGITS: 56,
    Variant.CLASSIC: 50,
    Variant.FIVE_DIGITS: 49,
    Variant.WORDS: 51,
}
ONE_SIZE_DOWN = {
    Variant.FOUR_PICTURES: Variant.THREE_PICTURES,
    Variant.THREE_DIGITS: Variant.THREE_PICTURES,
    Variant.CLASSIC: Variant.THREE_DIGITS,
    Variant.FIVE_DIGITS: Variant.CLASSIC,
    Variant.WORDS: Variant.THREE_DIGITS,
}
RECENT = timedelta(days=180)
GAMES_WEIGHED = 10
MOST_GUESSES_WEIGHED = 8  # Or one very long game would outweigh all the others.
TEAM_SHARE = 1 / 3
# Everyone starts with this many guesses as good as the class's, so one game decides little.
GUESSES_ASSUMED = 6
WELL_BELOW = 0.15


def abilities_in(school_class: SchoolClass, now: datetime) -> dict[int, float]:
    pupils = Pupil.objects.current().filter(school_class=school_class).select_related("user")
    people = [pupil.user for pupil in pupils]
    return abilities([each.pk for each in people], summaries_of(people, now - RECENT))


def abilities(pupil_ids: Collection[int], games: Iterable[Summary]) -> dict[int, float]:
    """How far each is above the middle of the class, from games oldest first. With none, 0."""
    marks = defaultdict(list)
    for game in games:
        # One guess shows nothing: there was no clue to use.
        if game.accuracy is not None and game.guesses_made > 1:
            easy = EASY_ACCURACY[Variant(game.variant)]
            weight = min(game.guesses_made, MOST_GUESSES_WEIGHED) * (
                TEAM_SHARE if game.is_team else 1
            )
            marks[game.user_id].append(((game.accuracy - easy) / (100 - easy), weight))
    means, weights = {}, {}
    for pk, all_marks in marks.items():
        latest = all_marks[-GAMES_WEIGHED:]
        weights[pk] = sum(weight for _mark, weight in latest)
        means[pk] = sum(mark * weight for mark, weight in latest) / weights[pk]
    middle = median(means.values()) if means else 0
    return dict.fromkeys(pupil_ids, 0.0) | {
        pk: (mean - middle) * weights[pk] / (weights[pk] + GUESSES_ASSUMED)
        for pk, mean in means.items()
    }


def finding_it_hard(ability: Mapping[int, float]) -> set[int]:
    return {pk for pk, above_the_middle in ability.items() if above_the_middle < -WELL_BELOW}


def smaller_than(variant: Variant) -> list[Variant]:
    """The sizes below it, with the usual step down first."""
    if variant not in ONE_SIZE_DOWN:
        return []
    below = list(Variant)[: list(Variant).index(ONE_SIZE_DOWN[variant]) + 1]
    return below[::-1]
