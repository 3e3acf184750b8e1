"""The guide's nginx configuration, in a real nginx with TLS."""

import asyncio
import socket
import ssl
from contextlib import asynccontextmanager
from pathlib import Path

import httpx2
import tenacity

from tests.support.certificates import write_certificate
from tests.support.deskhand import TERMINAL, Host, serving
from tests.support.programs import path_of
from tests.support.shops import write_shop

GUIDE = Path(__file__).parents[3] / "deploy" / "nginx.conf"
AROUND = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    {}
}}
"""


def configure(folder, upstream, port):
    write_certificate(folder)
    guide = GUIDE.read_text()
    for printed, own in {
        "127.0.0.1:8000": upstream,
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/deskhand": str(folder),
    }.items():
        assert printed in guide
        guide = guide.replace(printed, own)
    (folder / "nginx.conf").write_text(AROUND.format(guide))


@asynccontextmanager
async def behind_nginx(host, folder):
    # Bound and never listening, so that the port stays ours while nginx takes it too.
    with socket.socket() as reserved:
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        configure(folder, host.http.base_url.netloc.decode(), port)
        arguments = "-p", folder, "-c", "nginx.conf", "-e", "stderr"
        nginx = await asyncio.create_subprocess_exec(path_of("nginx"), *arguments)
        trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        url = f"https://127.0.0.1:{port}"
        try:
            async with httpx2.AsyncClient(base_url=url, verify=trust, trust_env=False) as http:
                http.timeout = 30
                patience = {
                    "stop": tenacity.stop_after_delay(30),
                    "wait": tenacity.wait_fixed(0.05),
                }
                await tenacity.AsyncRetrying(**patience)(http.get, "/healthz")
                yield Host(http)
        finally:
            nginx.terminate()
            await nginx.wait()


async def test_words_arrive_while_the_model_is_still_writing_and_a_stream_resumes(
    llm, with_model, tmp_path
):
    llm.queue({"text": "We have two fine tents for you.", "hold_after": 4})
    async with behind_nginx(with_model, tmp_path) as host:
        shopper = await host.visitor()
        async with shopper.start("Got any tents?") as stream:
            early = await stream.until("TEXT_MESSAGE_CONTENT")
        await llm.held()
        async with shopper.follow(after=early.ids[-1]) as stream:
            llm.release()
            rest = await stream.until(*TERMINAL)
    assert early.text + rest.text == "We have two fine tents for you."


async def test_a_forged_address_gets_past_no_limit(tmp_path):
    site = write_shop(tmp_path / "shop", "[limits]\nnew_visitors_per_minute = 2")
    async with serving(site) as direct, behind_nginx(direct, tmp_path) as host:
        forged = [{"X-Forwarded-For": f"203.0.113.{n}"} for n in range(3)]
        answers = [await host.http.post("/api/visitors", json={}, headers=h) for h in forged]
    assert [answer.is_success for answer in answers] == [True, True, False]
    assert answers[-1].status_code == 429
