"""Both sides of a chat that goes to staff."""

from tests.support.deskhand import TERMINAL


async def waiting(host, shopper=None):
    """A shopper who has asked for a person."""
    shopper = shopper or await host.visitor()
    assert (await shopper.ask("I want to talk to a human")).state["owner"] == "waiting"
    return shopper


async def act(member, shopper, deed, **body):
    return await member.post(f"/threads/{shopper.thread}/{deed}", body or None)


async def do(member, shopper, deed, **body):
    response = await act(member, shopper, deed, **body)
    assert response.status_code == 204, response.text


async def say(member, shopper, text):
    await do(member, shopper, "reply", text=text, lastEventId=0, force=True)


async def whole(following):
    """All that is stored, from `shopper.follow()` or a member's."""
    async with following as stream:
        newest = int(stream.response.headers["X-Last-Event-ID"])
        while newest not in stream.seen.ids:
            await stream.until(*TERMINAL)
        return stream.seen


async def seen_by(member, shopper, after=None):
    return await whole(member.follow(f"/threads/{shopper.thread}/events", after))


async def notice_where(shopper, **wanted):
    """Waits for a notice with these values."""
    async with shopper.follow() as stream:
        while True:
            for notice in (await stream.until(*TERMINAL)).activities("handoff")[-1:]:
                if wanted.items() <= notice.items():
                    return notice


def owners(events):
    return [event["snapshot"]["owner"] for event in events.of("STATE_SNAPSHOT")]
