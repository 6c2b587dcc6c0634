from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out, user_login_failed


class SpacesConfig(AppConfig):
    name = "spaces"

    def ready(self) -> None:
        from spaces.actions import audit  # noqa: PLC0415 (it imports the models)

        user_logged_in.connect(audit.log_sign_in)
        user_logged_out.connect(audit.log_sign_out)
        user_login_failed.connect(audit.log_failed_sign_in)
