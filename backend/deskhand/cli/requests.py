"""`deskhand requests`."""

import json
from typing import TYPE_CHECKING, Any

import typer

from deskhand.cli.options import AsJson, Data, DemoName, FolderOrDemo, site_for
from deskhand.cli.printing import harmless

if TYPE_CHECKING:
    from deskhand.actions.store import AnyAction, Stored


def requests(
    folder: FolderOrDemo = None, demo: DemoName = None, data: Data = None, as_json: AsJson = False
) -> None:
    """List what waits for staff, oldest first: changes to orders, and calls that got no answer."""
    from deskhand.actions.store import staff_requests
    from deskhand.app.storage import command_storage
    from deskhand.business.environment import read_environment

    site = site_for(folder, demo, data)
    with command_storage(site, read_environment()) as storage:
        found = storage.database.run_now(staff_requests)
    if as_json:
        typer.echo(json.dumps({"requests": list(map(_as_json, found))}, ensure_ascii=False))
    else:
        typer.echo("\n\n".join(map(_as_text, found)) or "No requests.")


def _as_json(stored: "Stored[AnyAction]") -> dict[str, Any]:
    from deskhand.actions.calls import ToolAction

    action = stored.action
    common = {
        "id": action.id,
        "requested_at": stored.updated_at.isoformat(timespec="seconds"),
        "kind": action.card.kind,
        "note": action.staff_note,
        "email": action.email or None,
    }
    if isinstance(action, ToolAction):
        details = [detail.model_dump() for detail in action.card.details]
        return (
            common | action.call.model_dump(include={"tool", "customer_id"}) | {"details": details}
        )
    change = action.change
    return common | {
        "order_id": change.order_id,
        "order_url": action.staff_link,
        "lines": [line.model_dump(mode="json") for line in change.lines],
        "address": change.address and change.address.full,
        "reason": change.reason,
    }


def _as_text(stored: "Stored[AnyAction]") -> str:
    action = stored.action
    lines = [f"{stored.updated_at:%Y-%m-%d %H:%M}  {action.card.title}  {action.email}".rstrip()]
    lines += (f"  {detail.label}: {detail.value}" for detail in action.details_for_staff)
    lines += (f"  {line}" for line in (action.staff_note, action.staff_link) if line)
    return harmless(lines)
