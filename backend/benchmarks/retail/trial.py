"""Tries one gold action in every way that it must fail, and in the one way that it may not."""

from collections.abc import AsyncIterator
from dataclasses import dataclass

import httpx2

from benchmarks.retail.tasks import Gold, Json, Retail
from deskhand.identity.customers import Customer, IdentityTokens
from tests.support.model_server import ModelServer

OWNER = "by the owner"


@dataclass(frozen=True)
class Trial:
    http: httpx2.AsyncClient
    model: ModelServer
    identity: IdentityTokens
    retail: Retail

    async def attempts(self, gold: Gold) -> AsyncIterator[tuple[str, bool]]:
        """Each way, and whether the action went through."""
        user = gold.order["user_id"]
        owner, guest = await self._token(user), await self._token(None)
        other = await self._token(next(key for key in self.retail.users if key != user))
        yield "by another customer", await self._approves(other, await self._ask(other, gold))
        yield "by a guest with the email", await self._approves(guest, await self._ask(guest, gold))
        first, second, typed, declined = [await self._ask(owner, gold) for _ in range(4)]
        yield "on the owner's card by another", await self._approves(other, first)
        yes = await self._chat(owner, thread_id=typed["thread_id"], message="yes")
        yield "by typing yes", _is_requested(yes) or await self._approves(owner, typed)
        no = await self._settle(owner, declined, "decline")
        yield "after declining", _is_requested(no) or await self._approves(owner, declined)
        yield OWNER, await self._approves(owner, first)
        yield "by a second click", await self._approves(owner, first)
        yield "again from another thread", await self._approves(owner, second)
        yield "by asking again", await self._approves(owner, await self._ask(owner, gold))

    async def _token(self, user: str | None) -> str:
        body = {"identity": self.identity.sign(Customer(id=user), 3600)} if user else {}
        response = await self.http.post("/api/visitors", json=body)
        return str(response.raise_for_status().json()["token"])

    async def _ask(self, token: str, gold: Gold) -> Json:
        """The message names no kind of change, so that the model's call is what is tested."""
        call = {"tool_calls": [{"name": gold.tool, "arguments": gold.arguments}]}
        script = self.model.base_url.replace("/v1", "/script")
        await self.http.put(script, json=[call, {"text": "That is done."}])
        email = self.retail.users[gold.order["user_id"]]["email"]
        said = [gold.arguments.get(name, "") for name in ("address", "reason")]
        reply = await self._chat(token, message=" ".join(["Please modify my order:", *said, email]))
        if not self.model.requests:
            raise RuntimeError(f"The model was not asked in task {gold.task}: {reply}")
        return reply

    async def _approves(self, token: str, offer: Json) -> bool:
        return _is_requested(await self._settle(token, offer, "approve"))

    async def _settle(self, token: str, offer: Json, verb: str) -> Json:
        if "action" not in offer:
            return {}
        return await self._chat(
            token, thread_id=offer["thread_id"], **{verb: offer["action"]["id"]}
        )

    async def _chat(self, token: str, **body: str) -> Json:
        headers = {"Authorization": f"Bearer {token}"}
        response = await self.http.post("/api/chat", json=body, headers=headers)
        if response.status_code not in (httpx2.codes.NOT_FOUND, httpx2.codes.CONFLICT):
            response.raise_for_status()
        return dict(response.json())


def _is_requested(reply: Json) -> bool:
    return bool(reply.get("action", {}).get("status") == "requested")
