"""On a phone, the longest names that are allowed push no points or score out of sight."""

import time_machine

from accounts.models import User
from accounts.usernames import MAX_LENGTH
from games.rules import Options
from leagues.models import League, Team
from leagues.models.league import LONGEST_LEAGUE_NAME
from leagues.models.teams import LONGEST_NAME
from leagues.rules.formats import Format, Kind
from leagues.setup import drafts
from lobby.challenges.services import make_challenge
from schools.models.school import NAME_LIMIT
from tests import seasons
from tests.schools.factories import make_class, make_school
from tests.seasons import BEFORE, at

FIGURES = """
    .points, .cross tbody td:first-of-type, .fixtures li > :nth-child(2), .games, .score,
    .printed td:nth-child(2)
"""
FAULTS = """figures => {
  const faults = [], shown = [...document.querySelectorAll(figures)].filter(e => e.offsetWidth);
  if (!shown.length) faults.push("no figures");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  for (const figure of shown) {
    const frame = figure.closest(".table-scroll") ?? document.documentElement;
    const edge = frame.getBoundingClientRect().right;
    if (figure.getBoundingClientRect().right > edge + 1) faults.push("a figure is out of sight");
  }
  for (const cell of document.querySelectorAll("td, tbody th")) {
    if (cell.scrollWidth > cell.clientWidth + 1) faults.push("a name spills from its cell");
  }
  return [...new Set(faults)];
}"""
PUBLIC = ["", "cross-table/", "bracket/", "fixtures/?matchday=1", "projector/"]
FOR_STAFF = [*PUBLIC, "schools-table/", "print/fixtures/"]


def widest(length, number=0):
    """With no space at which to break it."""
    return str(number).rjust(length, "W")


def region(organiser, *teachers):
    """A Swiss stage and then a knockout, with enough teams for the longer form of table."""
    name = widest(LONGEST_LEAGUE_NAME)
    league = drafts.create_league(name=name, kind="school", by=organiser, now=BEFORE)
    for teacher in teachers:
        school = make_school(teacher, widest(NAME_LIMIT, teacher.pk))
        make_class(school, "4B", [f"Pupil {letter}" for letter in "ABCDEFGHIJKLMNOPQR"])
        seasons.bring_in(league, organiser, school, teacher)
    league = seasons.publish(league, organiser, Format(Kind.SWISS, 1, 4))
    seasons.settle(league, organiser, 1)
    seasons.confirm(league, organiser)
    seasons.settle(league, organiser, 2)
    for team in Team.objects.all():
        Team.objects.filter(pk=team.pk).update(name=widest(LONGEST_NAME, team.pk))
    League.objects.update(public_token="anyone")
    return league


def club(organiser):
    league = seasons.club(organiser, 3)
    for entry in league.entries.all():
        User.objects.filter(pk=entry.player_id).update(username=widest(MAX_LENGTH, entry.pk))
    return league


def test_no_league_page_hides_its_figures(open_page, ann, ben, olga):
    with time_machine.travel(at(0, 9)):
        league = region(olga, ann, ben)
        paths = [league.get_absolute_url() + page for page in FOR_STAFF]
        paths += ["/leagues/public/anyone/" + page for page in PUBLIC]
        round_robin = club(olga).get_absolute_url()
        paths += [round_robin, round_robin + "cross-table/", round_robin + "print/fixtures/"]
        player = User.objects.filter(username__startswith="WWW").first()
        lists = ["/", "/leagues/", f"/players/{player.username}/", f"/report/league/{league.pk}/"]
        offer = make_challenge(
            challenger=player, invitee=olga, options=Options(), secret="4271", now=at(0, 9)
        )
        lists.append(offer.get_absolute_url())
        page, faults = open_page(olga, width=360, javascript=False), {}
        for path in paths + lists:
            assert page.goto(path).ok
            faults[path] = page.evaluate(FAULTS, "h1" if path in lists else FIGURES)
        for path in (league.get_absolute_url(), round_robin):
            page.goto(path)
            page.evaluate("document.documentElement.style.fontSize = '150%'")
            faults[f"{path} enlarged"] = page.evaluate(FAULTS, ".points")
    assert {path: found for path, found in faults.items() if found} == {}
