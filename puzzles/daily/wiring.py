from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in

from accounts import hooks as accounts
from core import jobs
from puzzles.daily import carrying_over, personal_data


def connect() -> None:
    accounts.export_person.append(personal_data.export)
    accounts.erase_person.add("games", personal_data.erase)
    jobs.every_round.add("upkeep", personal_data.forget_visitors)
    user_signed_up.connect(carrying_over.note_sign_up)
    user_logged_in.connect(carrying_over.note_sign_in)
