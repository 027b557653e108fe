from django.apps import AppConfig


class OpsConfig(AppConfig):
    name = "ops"

    def ready(self) -> None:
        from accounts import admission
        from accounts.hooks import erase_person
        from core import jobs
        from ops import invitations, scrubbing
        from ops.backups import pruning

        admission.invitation_links.update(invitations.IS_LIVE)
        erase_person.append(scrubbing.note_erasure)
        jobs.every_round.extend(
            [scrubbing.Scrubber().scrub_when_due, pruning.expire_automatic_backups]
        )
