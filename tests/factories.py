import factory
from allauth.account.models import EmailAddress

from accounts.models import User

PASSWORD = "correct horse battery"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User
        skip_postgeneration_save = True

    username = factory.Sequence(lambda n: f"player-{n}")
    email = factory.LazyAttribute(lambda user: f"{user.username}@example.org")
    email_verified = True
    password = factory.django.Password(PASSWORD)

    class Params:
        pupil = factory.Trait(is_pupil=True, email="", email_verified=False)

    @factory.post_generation
    def address(user, create, extracted):
        if create and user.email:
            EmailAddress.objects.create(
                user=user, email=user.email, primary=True, verified=user.email_verified
            )
