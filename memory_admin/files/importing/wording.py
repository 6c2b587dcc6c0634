import sys


def gettext(message: str) -> str:
    """Django's translation on the server. The command line starts fast by never loading Django."""
    translation = sys.modules.get("django.utils.translation")
    return translation.gettext(message) if translation else message
