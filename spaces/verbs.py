"""How the log words each verb."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

VERBS = {
    "write": _("Wrote"),
    "recall": _("Recalled"),
    "brief": _("Briefed"),
    "dry_run": _("Would have written"),
    "list": _("Listed"),
    "useful": _("Found useful"),
    "import": _("Imported"),
    "replace": pgettext_lazy("in the log", "Replaced"),
    "exclude": pgettext_lazy("in the log", "Excluded"),
    "forget": _("Forgot on request"),
    "expire": pgettext_lazy("in the log", "Expired"),
    "restore": _("Restored"),
    "split": _("Split a fold"),
    "walk": _("Walked the graph"),
    "declare": _("Described entities"),
    "merge": _("Merged"),
    "unmerge": _("Unmerged"),
    "decide": _("Decided in Review"),
    "judge": _("Judged by the language model"),
    "consolidate": _("Consolidation"),
    "consolidate_dry_run": _("Consolidation (dry run)"),
    "undo": _("Undid"),
    "erase": _("Erased"),
    "configure": _("Changed settings"),
    "create_space": _("Created the space"),
    "allow": _("Gave access"),
    "disallow": _("Removed access"),
}
WORKSPACE_VERBS = {
    "configure_workspace": _("Changed the workspace's settings"),
    "add_person": _("Added a person"),
    "change_person": _("Changed a person"),
    "create_key": _("Created a key"),
    "revoke_key": _("Revoked a key"),
    "save_preset": _("Saved a preset"),
    "delete_preset": _("Deleted a preset"),
    "configure_agent": _("Set up an agent"),
    "delete_agent": _("Deleted an agent"),
    "change_customer": _("Changed a customer's details"),
    "save_attribute": _("Saved an attribute"),
    "delete_attribute": _("Deleted an attribute"),
    "delete_space": _("Deleted a space"),
}
