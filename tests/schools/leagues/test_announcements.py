import pytest

from accounts import erasure
from core.errors import Refused
from schools.leagues import announcements, personal_data
from tests.factories import UserFactory
from tests.schools.factories import browser_of
from tests.seasons import at
from tests.smtp import deliver, html_of, text_of

TEXT = "The finals are in the <b>hall</b>."


def announce(league, by, text=TEXT):
    return announcements.announce(league=league, text=text, by=by, now=at(0, 9))


def mailed(smtp):
    deliver()
    return [each for each in smtp.messages if "a message from" in each["Subject"]]


def test_teachers_get_it_by_mail_and_on_the_page_and_pupils_never(smtp, cup, olga, ann, oak):
    base = cup.get_absolute_url()
    browser_of(olga).post(f"{base}organise/announcements/", {"text": TEXT})

    mails = mailed(smtp)
    assert sorted(each["To"] for each in mails) == ["ann@example.org", "ben@example.org"]
    assert TEXT in text_of(mails[0])
    assert "&lt;b&gt;hall" in html_of(mails[0])
    for path in (base, f"{base}organise/", f"/schools/{oak.pk}/leagues/{cup.pk}/"):
        assert "&lt;b&gt;hall" in browser_of(ann).get(path).text
    pupil = browser_of(oak.pupils.first().user).get(base)
    assert (pupil.status_code, "The finals" in pupil.text) == (200, False)


def test_the_public_link_does_not_show_it(cup, olga, ann):
    announce(cup, olga)
    cup.public_token = "public"
    cup.save()

    page = browser_of(ann).get("/leagues/public/public/")

    assert (page.status_code, "The finals" in page.text) == (200, False)


def test_the_organiser_is_told_which_schools_no_mail_reaches(smtp, draft, olga, ben, elm):
    ben.email_verified = False
    ben.save()

    assert announce(draft, olga) == [elm]


def test_it_is_not_repeated_and_five_is_the_most_in_a_day(draft, olga):
    announce(draft, olga)
    with pytest.raises(Refused, match="announced already"):
        announce(draft, olga)
    for number in range(4):
        announce(draft, olga, f"Note {number}")
    with pytest.raises(Refused, match="5 a day"):
        announce(draft, olga, "One more")


def test_one_that_is_taken_down_in_time_is_not_mailed(smtp, cup, olga):
    announce(cup, olga)

    pk = cup.announcements.get().pk
    browser_of(olga).post(f"/leagues/{cup.pk}/organise/announcements/{pk}/remove/")

    assert mailed(smtp) == []


def test_it_is_exported_and_erased_with_its_writer(draft, olga):
    announce(draft, olga)
    assert [each["text"] for each in personal_data.export(olga)["league_announcements"]] == [TEXT]
    draft.organisation.staff.add(UserFactory())

    erasure.erase(user=olga, now=at(1))

    assert not draft.announcements.exists()


def test_an_erased_pupils_name_leaves_it(draft, olga, ann, oak):
    draft.organisation.staff.add(ann)
    announce(draft, olga, "Well done, Tom Reed. Meet in Reed Hall.")
    announce(draft, ann, "Tom is ill.")

    erasure.erase(user=oak.pupils.get(name="Tom Reed").user, now=at(1))

    texts = [each.text for each in draft.announcements.all()]
    assert texts == ["… is ill.", "Well done, …. Meet in Reed Hall."]
