"""How the log words each verb."""

from django.utils.translation import gettext_lazy as _

VERBS = {
    "write": _("Wrote"),
    "import": _("Imported"),
    "replace": _("Replaced"),
    "exclude": _("Excluded"),
    "expire": _("Expired"),
    "restore": _("Restored"),
    "undo": _("Undid"),
    "configure": _("Changed settings"),
    "create_space": _("Created the space"),
    "allow": _("Gave access"),
    "disallow": _("Removed access"),
}
WORKSPACE_VERBS = {
    "add_person": _("Added a person"),
    "change_person": _("Changed a person"),
    "create_key": _("Created a key"),
    "revoke_key": _("Revoked a key"),
    "delete_space": _("Deleted a space"),
}
