"""The site that a release stores, which has rows in every table, with a few more links."""

from django.contrib.auth.models import Group
from django.db import connection

from accounts.models import User
from leagues.models import League, Message
from leagues.models.huddle import Phrase
from notifications import preferences
from notifications.models import UnboundLink
from ops.demo import tour
from schools.models import School
from tests.disputes.helpers import adjudicators_group
from tests.factories import UserFactory
from tests.schools.factories import browser_of
from tools.release_fixture import extras


def fill(now):
    adjudicators_group()
    tour.build(now)
    extras.add(now)
    uma = User.objects.get(username="uma")
    browser_of(uma)
    Group.objects.create(name="Another group")
    UnboundLink.objects.create(user=uma, address_digest="0" * 64)
    preferences.suppress(uma.email, now=now)
    said = Message.objects.earliest("pk")  # By an adult, whose download has live games' huddles.
    said.side.messages.create(author=said.author, phrase=Phrase.VOTE, sent_at=now)

    # So that nobody is a school's or league's last, who could not be erased.
    heir = UserFactory(username="heir")
    for school in School.objects.all():
        school.posts.create(user=heir, is_lead=True)
        school.organisation.staff.add(heir)
    for league in League.objects.all():
        league.organisation.staff.add(heir)
    UserFactory(username="bystander")  # The newest account, to which a probe moves a link.
    # Nothing here is committed, so PostgreSQL would plan for empty tables and take minutes.
    connection.cursor().execute("ANALYZE")
