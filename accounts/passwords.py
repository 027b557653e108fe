from django.contrib.auth import password_validation
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.topics import sign_ins_of
from core.live.changes import announce

MIN_LENGTH = 8
MAX_LENGTH = 200


class Argon2Hasher(Argon2PasswordHasher):
    """OWASP's parameters. Django's need 100 MiB a hash, too much when a class signs in at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


class PasswordRules:
    """Django's checks, one complaint at a time and in plainer words."""

    def __init__(self) -> None:
        self.common = password_validation.CommonPasswordValidator()
        self.similar = password_validation.UserAttributeSimilarityValidator(
            ("username", "given_address")
        )

    def validate(self, password: str, user: User | None = None) -> None:
        if len(password) < MIN_LENGTH:
            raise ValidationError(
                _("That password is too short. Use %d characters or more.") % MIN_LENGTH
            )
        if len(password) > MAX_LENGTH:
            raise ValidationError(
                _("That password is too long. Use %d characters or fewer.") % MAX_LENGTH
            )
        try:
            self.common.validate(password)
            self.similar.validate(password, user)
        except ValidationError as error:
            if error.code == "password_too_common":
                raise ValidationError(
                    _("Lots of people use that password. Pick another.")
                ) from None
            raise ValidationError(
                _("That password is too like your username or address. Pick another.")
            ) from None

    def password_changed(self, password: str, user: User | None = None) -> None:
        """Django calls this however it was changed, and refuses the other sign-ins from now on."""
        if user:
            announce(sign_ins_of(user.pk))

    def get_help_text(self) -> str:
        return _("%d characters or more. Three odd words make a good one.") % MIN_LENGTH
