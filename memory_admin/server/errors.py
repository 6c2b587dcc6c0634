from django.core.management import CommandError


class ServerError(CommandError):
    """Something that the operator can put right, shown without a traceback."""
