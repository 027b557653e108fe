"""What Play someone adds to the apps below."""

from accounts import hooks as accounts
from core import jobs
from games import hooks as games
from leagues import hooks as leagues
from lobby.open_play import marking, meanwhile, presence, remarks, strangers, turn_page


def register() -> None:
    accounts.export_person.append(remarks.export)
    accounts.erase_person.add("games", remarks.erase)
    accounts.held_open[presence.HOLD] = presence.hold_open
    games.page_parts.add("strangers", turn_page.page_parts, meanwhile.page_parts)
    games.page_forms["set_phrase"] = turn_page.take_phrase
    games.replay_started.append(marking.mark_replay)
    leagues.is_a_stranger_to.append(strangers.is_a_stranger_to)
    jobs.every_round.add("games", presence.close_lapsed)
