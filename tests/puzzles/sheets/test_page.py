import pytest

pytestmark = pytest.mark.django_db


def test_anyone_may_open_the_checker(client):
    assert "Check the sheet" in client.get("/check/").text


def test_a_wrong_clue_is_marked_and_explained(client):
    page = client.post("/check/", {"sheet": "1234 1 bull, 1 cow", "secret": "4271"}).text
    assert "The clue on turn 1 is wrong." in page
    assert "2 is a bull: it is in the right place." in page


def test_an_unreadable_line_is_named_and_the_sheet_kept(client):
    page = client.post("/check/", {"sheet": "1234 1B\r\n5678 <b>"}).text
    assert "Line 2, “5678 &lt;b&gt;”: The clue is not clear." in page
    assert "1234 1B\r\n5678 &lt;b&gt;</textarea>" in page


def test_a_bad_secret_is_reported_on_its_own_field(client):
    response = client.post("/check/", {"sheet": "1234 1B", "secret": "12"})
    assert list(response.context["form"].errors) == ["secret"]


def test_the_sheet_is_shown_as_understood_above_the_verdict(client):
    sheet = "Our game\nTarget,Try,Result\n4271,1234,1 1"
    page = client.post("/check/", {"sheet": sheet}).text
    understood, verdict = page[page.index("How we read your sheet") :].split('id="verdict"')
    assert "You wrote “4271,1234,1 1”." in understood
    assert "The guesses were read from column “Try”." in understood
    assert "Column “Target” holds the secret." in understood
    assert "A clue of two numbers was read as bulls, then cows." in understood
    assert "Line 1 was not read as a turn: “Our game”." in understood
    assert "The clue on turn 1 is wrong." in verdict


def test_columns_in_doubt_get_no_verdict(client):
    page = client.post("/check/", {"sheet": "Number,Code,Result\n7305,1234,1C"}).text
    assert "The guesses could be in column “Number” or “Code”." in page
    assert 'id="verdict"' not in page
