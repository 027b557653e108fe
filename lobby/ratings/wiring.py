from accounts import hooks as accounts
from core import jobs
from games import hooks as games
from lobby.models import LeaderboardOptOut
from lobby.ratings import ledger, personal_data


def connect() -> None:
    accounts.export_person.append(personal_data.export)
    accounts.erase_person.add("games", personal_data.erase)
    accounts.no_loss.append(LeaderboardOptOut)
    games.result_is_final.add("ratings", ledger.note_result)
    jobs.every_round.add("upkeep", ledger.catch_up)
