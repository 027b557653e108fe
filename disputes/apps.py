from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DisputesConfig(AppConfig):
    name = "disputes"
    verbose_name = _("Disputes")

    def ready(self) -> None:
        from accounts import hooks as accounts
        from core import jobs, to_do
        from disputes import hooks, mail, pages, personal_data
        from disputes.services import fallback, notices, opening, reports
        from disputes.to_do import cases
        from disputes.views import turn_page
        from games import hooks as games
        from notifications import hooks as notifications
        from notifications.hooks import Kind, Reach

        accounts.export_person.append(personal_data.export)
        accounts.erase_person.add("cases", personal_data.erase)
        hooks.case_changed.append(pages.refresh_referees_pages)
        games.hold_result.append(opening.run_final_check)
        games.result_is_final.add("cases", opening.close_overtaken_dispute)
        games.page_parts.add("cases", turn_page.parts)
        games.page_forms |= turn_page.FORMS
        notifications.kinds |= {
            notices.OPENED: Kind(mail.compose_opened, Reach.EVERY_TURN),
            notices.WAITING: Kind(mail.compose_waiting, Reach.EVERY_TURN),
            notices.UNHEARD: Kind(mail.compose_unheard, Reach.ALWAYS),
            # A ruling can restart a one-day clock, and that cannot wait for a digest.
            notices.RULED: Kind(mail.compose_ruled, Reach.UNLESS_NONE),
        }
        notifications.digest_items += [mail.players_digest_items, mail.referees_digest_items]
        jobs.every_round.add("cases", fallback.rule_on_neglected_disputes, reports.follow_referees)
        to_do.sources.append(cases)
