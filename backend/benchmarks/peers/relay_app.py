"""The floor: it calls the tool and passes each token on. It has no agent, checks or memory."""

import json
import os
from collections.abc import AsyncIterator
from functools import cache
from typing import Any

import aiohttp
from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from benchmarks.peers.common import MODEL, PATH, TOOLS, application

Json = dict[str, Any]

app = application()


@app.post(PATH)
async def run_agent(request: Request) -> Response:
    return StreamingResponse(_run(await request.json()), media_type="text/event-stream")


async def _run(asked: Json) -> AsyncIterator[str]:
    ids = {"threadId": asked["threadId"], "runId": asked["runId"]}
    yield _event("RUN_STARTED", **ids)
    parts = [delta["tool_calls"][0] async for delta in _deltas(asked["messages"])]
    arguments = json.loads("".join(part["function"]["arguments"] for part in parts))
    tool = next(tool for tool in TOOLS if tool.__name__ == parts[0]["function"]["name"])
    result = {"role": "tool", "tool_call_id": parts[0]["id"], "content": await tool(**arguments)}
    yield _event("TOOL_CALL_RESULT", toolCallId=parts[0]["id"], content=result["content"])
    async for delta in _deltas([*asked["messages"], result]):
        yield _event("TEXT_MESSAGE_CONTENT", messageId="reply", delta=delta["content"])
    yield _event("RUN_FINISHED", **ids)


async def _deltas(messages: list[Json]) -> AsyncIterator[Json]:
    url = f"{os.environ['OPENAI_BASE_URL']}/chat/completions"
    async with _client().post(url, json={"model": MODEL, "messages": messages}) as response:
        async for line in response.content:
            choices = json.loads(line[6:])["choices"] if line.startswith(b"data: {") else None
            if choices and choices[0]["delta"]:
                yield choices[0]["delta"]


@cache
def _client() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


def _event(kind: str, **fields: str) -> str:
    return f"data: {json.dumps({'type': kind, **fields})}\n\n"
