from django.apps import AppConfig


class SchoolsConfig(AppConfig):
    name = "schools"

    def ready(self) -> None:
        from accounts import hooks as accounts
        from schools import names

        accounts.real_names.append(names.real_names)
