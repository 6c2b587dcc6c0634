from spaces.access import ADMINS, require
from spaces.actions.people import create_first_admin
from spaces.journal import extend
from spaces.locks import changing
from spaces.models import Actor, Event, Workspace
from spaces.models.workspace import ONLY_ID


def configure_workspace(actor: Actor, settings: dict[str, str]) -> tuple[Workspace, Event]:
    """Change the settings given. Times that are already stored keep their moment."""
    require(actor, ADMINS)
    with extend(Event(actor=actor, verb="configure_workspace")) as journal:
        workspace, _is_new = Workspace.objects.select_for_update().get_or_create(pk=ONLY_ID)
        journal.change(workspace, **settings)
        workspace.validate()
        journal.event.detail = {name: settings[name] for name in journal.before.get(workspace, {})}
    return workspace, journal.event


@changing()
def set_up(token: str, username: str, password: str, **settings: str) -> Actor:
    """Create the first admin, with whichever settings they chose."""
    admin = create_first_admin(token, username, password)
    if chosen := {name: value for name, value in settings.items() if value}:
        configure_workspace(admin, chosen)
    return admin
