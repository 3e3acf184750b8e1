"""What traces, metrics and the log of runs add to the paced run."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from benchmarks.paced.model import HOST, serve_paced_model
from benchmarks.paced.report import table, wave_row
from benchmarks.paced.servers import deskhand_server
from benchmarks.paced.shop import questions
from benchmarks.paced.wave import interleave, warm_up


def main(
    streams: Annotated[int, typer.Option(min=1, max=400, help="Shoppers in a wave.")] = 30,
    rounds: Annotated[int, typer.Option(min=1, max=25, help="Waves a server.")] = 7,
) -> None:
    """Measure one server with all three on, beside one with them off. It stays on loopback."""
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        asyncio.run(_compare(Path(one), Path(other), streams, rounds))


async def _compare(one: Path, other: Path, streams: int, rounds: int) -> None:
    async with serve_paced_model() as model, _collector() as url:
        settings = {
            "OTEL_EXPORTER_OTLP_ENDPOINT": url,
            # So that each wave pays for the export of its own spans.
            "OTEL_BSP_SCHEDULE_DELAY": "200",
            "DESKHAND_METRICS_TOKEN": "never-asked-for-here",
        }
        async with (
            deskhand_server(model.base_url, one, "On", **settings) as on,
            deskhand_server(model.base_url, other, "Off") as off,
        ):
            unasked = questions()
            await warm_up([on, off], model, unasked)
            waves = await interleave([on, off], model, unasked, streams, rounds)
    typer.echo(table([wave_row("CPU per run, ms", "cpu_ms", waves, [off.name])], waves))


@asynccontextmanager
async def _collector() -> AsyncIterator[str]:
    async def discard(request: web.BaseRequest) -> web.Response:
        await request.read()
        return web.Response()

    async with RawTestServer(discard, host=HOST) as server:
        yield f"http://{HOST}:{server.port}"


if __name__ == "__main__":
    typer.run(main)
