from html import unescape

import pytest
from django.utils import timezone

from core.errors import Refused
from leagues.models import Team
from leagues.teams import joining, roster
from lobby.challenges.services import block
from tests.factories import UserFactory
from tests.matches_played import page_of
from tests.smtp import deliver, links_in, text_of


@pytest.fixture
def post(client):
    def post(user, path, **fields):
        client.force_login(user)
        return unescape(client.post(path, fields, follow=True).text)

    return post


def test_the_founder_is_captain_and_spokesperson(post, ann):
    assert "A team needs two players" in post(ann, "/teams/", name="  Night \n Owls ")

    team = Team.objects.get()
    assert (team.name, team.captain, team.spokesperson) == ("Night Owls", ann, ann)


def test_a_name_may_use_a_joiner(post, ann):
    post(ann, "/teams/", name="Coders \U0001f469\u200d\U0001f4bb")

    assert Team.objects.get().name == "Coders \U0001f469\u200d\U0001f4bb"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("OWLS", "There is already a team called OWLS."),
        ("x" * 61, "That has 61 characters. Shorten it to 60."),
        ("???", "needs at least one letter or digit"),
        ("Ow\u202els", "has a hidden character"),
    ],
)
def test_a_bad_name_is_refused_with_its_reason(post, owls, ben, name, reason):
    assert reason in post(ben, "/teams/", name=name)
    assert Team.objects.count() == 1


def test_the_link_joins_by_post_only(client, post, owls, olga):
    link = f"/teams/join/{owls.join_token}/"
    assert "Sign up to join" in client.get(link).text
    client.force_login(olga)
    client.get(link)
    assert olga not in owls.players

    assert "You are in the team." in post(olga, link)
    assert olga in owls.players


def test_only_the_captain_sees_the_link(client, owls, ann, amy, olga):
    shown = [owls.join_token in page_of(client, user, owls).text for user in (ann, amy, olga)]

    assert shown == [True, False, False]


def test_an_invitation_by_username_is_mailed_shown_at_home_and_accepted(
    client, post, owls, ann, olga, smtp
):
    assert "You invited olga." in post(ann, owls.get_absolute_url(), username="@Olga")
    deliver(timezone.now())

    [mail] = smtp.messages
    assert links_in(mail)[0].endswith(owls.get_absolute_url())
    assert "Owls" not in text_of(mail)
    client.force_login(olga)
    assert "ann invites you to join Owls." in client.get("/").text
    post(olga, f"/teams/{owls.pk}/join/")
    assert olga in owls.players


def test_joining_needs_the_link_or_an_open_invitation(post, owls, ann, olga, now):
    joining.invite(team=owls, captain=ann, username="olga", now=now)
    post(ann, f"/teams/{owls.pk}/uninvite/", player=olga.pk)

    assert "no longer open" in post(olga, f"/teams/{owls.pk}/join/")


def test_someone_who_declined_is_not_asked_again_that_day(post, owls, ann, olga, now):
    joining.invite(team=owls, captain=ann, username="olga", now=now)
    post(olga, f"/teams/{owls.pk}/decline/")

    assert "You invited olga today." in post(ann, owls.get_absolute_url(), username="olga")


def test_a_pupil_cannot_be_found_and_cannot_join(client, post, owls, ann):
    pupil = UserFactory(username="otter", pupil=True)
    assert "Nobody here is called otter." in post(ann, owls.get_absolute_url(), username="otter")

    client.force_login(pupil)
    assert client.post(f"/teams/join/{owls.join_token}/").status_code == 403


def test_a_block_with_any_member_keeps_someone_out(post, owls, ann, amy, olga, now):
    block(blocker=amy, blocked=olga, now=now)

    assert "cannot be invited" in post(ann, owls.get_absolute_url(), username="olga")
    assert "has set a block" in post(olga, f"/teams/join/{owls.join_token}/")


def test_a_ninth_player_is_refused(owls, olga, now):
    for player in UserFactory.create_batch(6):
        roster.add_member(team=owls, player=player, now=now)

    with pytest.raises(Refused, match="at most 8 players"):
        joining.join(team=owls, player=olga, token=owls.join_token, now=now)


def test_someone_removed_cannot_return_by_the_old_link(post, owls, ann, amy):
    post(ann, f"/teams/{owls.pk}/remove/", player=amy.pk)

    assert "This link no longer works." in post(amy, f"/teams/join/{owls.join_token}/")
    assert owls.players == [ann]


def test_the_captaincy_goes_only_to_a_member(post, owls, ann, amy, olga):
    assert "must be in the team" in post(ann, f"/teams/{owls.pk}/captain/", player=olga.pk)

    post(ann, f"/teams/{owls.pk}/captain/", player=amy.pk)

    assert Team.objects.get().captain == amy


@pytest.mark.parametrize("action", ["remove/", "captain/", "spokesperson/", "new-link/", ""])
def test_only_the_captain_runs_the_team(post, owls, ann, amy, olga, action):
    text = post(amy, f"/teams/{owls.pk}/{action}", player=ann.pk, username="olga")

    assert "Only the team's captain can do that." in text
