from typing import Annotated, Any

from ninja import Field, Router, Schema
from pydantic import AfterValidator

from spaces import values
from spaces.actions.workspace import configure_workspace
from spaces.api.base import ApiRequest, Changed
from spaces.models import Workspace

router = Router(tags=["Workspace"])


class WorkspaceChange(values.Input):
    time_zone: Annotated[values.Line, values.NotBlank] | None = None
    phone_region: Annotated[values.Line, AfterValidator(str.upper)] | None = None


class WorkspaceOut(Schema):
    time_zone: Annotated[str, Field(description="For a time that has no zone, such as Asia/Seoul.")]
    time_zone_chosen: Annotated[
        bool, Field(description="False until an admin sets one. It is UTC until then.")
    ]
    phone_region: Annotated[
        str, Field(description="For a number that has no country code, such as KR; or empty.")
    ]


class ChangedWorkspace(WorkspaceOut, Changed):
    pass


def workspace_json(workspace: Workspace) -> dict[str, Any]:
    return {
        "time_zone": workspace.zone.key,
        "time_zone_chosen": bool(workspace.time_zone),
        "phone_region": workspace.phone_region,
    }


@router.get("/workspace", response=WorkspaceOut)
def show_workspace(request: ApiRequest) -> dict[str, Any]:
    return workspace_json(Workspace.current())


@router.patch("/workspace", response=ChangedWorkspace)
def change_workspace(request: ApiRequest, body: WorkspaceChange) -> dict[str, Any]:
    """Only the settings given are changed. An empty `phone_region` clears it."""
    workspace, event = configure_workspace(request.auth, body.model_dump(exclude_none=True))
    return workspace_json(workspace) | {"event": event.pk}
