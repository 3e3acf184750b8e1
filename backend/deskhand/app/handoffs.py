"""Builds what passes chats to staff, and keeps its clocks running."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from deskhand.app.site import Site
from deskhand.app.storage import Storage
from deskhand.business.environment import Environment
from deskhand.business.wording import Wording
from deskhand.handoff.alerts import Alerts
from deskhand.handoff.forwarding import Forwarder
from deskhand.handoff.notices import Notices
from deskhand.kit.outbox import Outbox
from deskhand.kit.repeating import repeating
from deskhand.turns.dispatch import Dispatch
from deskhand.turns.waiting import WaitingRoom

# A channel that is not set up holds only what was left in it, which is then shown as undelivered.
_SECONDS_IF_UNUSED = 60


def dispatch_for(site: Site, environment: Environment, outbox: Outbox) -> Dispatch:
    business, origin = site.business, environment.public_origin
    notices = Notices(business, can_email=bool(origin) and outbox.sends_email)
    alerts = Alerts(business, outbox, origin)
    return Dispatch(
        business.handoff, notices, alerts, assumes_staff=bool(site.demo) or site.is_trial
    )


@asynccontextmanager
async def keeping_time(
    site: Site, environment: Environment, storage: Storage, outbox: Outbox, room: WaitingRoom
) -> AsyncIterator[None]:
    rounds: list[tuple[Callable[[], Awaitable[bool | None]], float]] = [(room.look_round, 1)]
    for channel, is_set_up in outbox.channels.items():
        rounds.append((partial(outbox.deliver, channel), 1 if is_set_up else _SECONDS_IF_UNUSED))
    if origin := environment.public_origin:
        forwarder = Forwarder(Wording(site.business), outbox, origin)
        rounds.append((partial(forwarder.forward_due, storage.database), 1))
    async with AsyncExitStack() as stack:
        for work, seconds in rounds:
            as_leader = partial(storage.replicas.as_leader, work)
            await stack.enter_async_context(repeating(as_leader, seconds))
        yield
