"""A Deskhand with a scripted model, whose traces and metrics are on."""

import os
from contextlib import asynccontextmanager
from secrets import token_hex
from unittest.mock import patch

from prometheus_client.parser import text_string_to_metric_families
from pydantic import SecretStr

from tests.support.collector import SOON, collecting
from tests.support.deskhand import serving
from tests.support.model_server import serve_model

TOKEN = "a-token-for-the-metrics"


@asynccontextmanager
async def watching(site, **settings):
    """Yields a Host with its `collector` and `llm`."""
    with collecting() as collector, patch.dict(os.environ, SOON):
        settings |= {"traces_endpoint": collector.endpoint, "metrics_token": SecretStr(TOKEN)}
        async with (
            serve_model() as llm,
            serving(site, **llm.settings, **settings) as host,
        ):
            host.collector, host.llm = collector, llm
            yield host


async def metrics_page(host):
    response = await host.http.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"})
    return response.raise_for_status().text


async def metrics(host):
    """By name and the values of the labels, which are in the order of the labels' names."""
    families = text_string_to_metric_families(await metrics_page(host))
    return {
        (sample.name.removeprefix("deskhand_"), *sample.labels.values()): sample.value
        for family in families
        for sample in family.samples
    }


class Upstream:
    """A span of the caller's own."""

    def __init__(self, flags="01"):
        self.trace, self.id = token_hex(16), token_hex(8)
        self.carrier = {"traceparent": f"00-{self.trace}-{self.id}-{flags}"}
