import re

from tests.support.deskhand import serving
from tests.support.shops import write_shop


async def test_the_page_is_served_under_a_strict_policy_with_compressed_scripts(demo):
    page = await demo.http.get("/")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    path = re.search(r'src="([^"]+\.js)"', page.text)[1]
    packed = await demo.http.get(path, headers={"Accept-Encoding": "gzip"})
    plain = await demo.http.get(path, headers={"Accept-Encoding": "identity"})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert "javascript" in packed.headers["Content-Type"]
    assert packed.content == plain.content
    smaller = await demo.http.head(path, headers={"Accept-Encoding": "gzip, deflate, br"})
    assert smaller.headers["Content-Encoding"] == "br"
    assert smaller.headers["Content-Type"] == packed.headers["Content-Type"]
    assert int(smaller.headers["Content-Length"]) < int(packed.headers["Content-Length"])


async def test_pictures_are_served_sandboxed_and_nothing_beside_them(demo):
    picture = await demo.http.get("/media/P001.svg")
    assert picture.headers["Content-Security-Policy"] == "sandbox; frame-ancestors 'none'"
    assert (await demo.http.get("/media/%2e%2e/orders/orders.csv")).status_code == 404


async def test_folders_that_are_made_after_the_start_are_served(tmp_path, monkeypatch):
    site = write_shop(tmp_path)
    monkeypatch.setattr("deskhand.api.pages._BUILT", site.folder)
    async with serving(site) as host:
        for name in ("media", "assets"):
            assert (await host.http.get(f"/{name}/logo.svg")).status_code == 404
            (site.folder / name).mkdir()
            (site.folder / name / "logo.svg").write_text("<svg/>")
            assert (await host.http.get(f"/{name}/logo.svg")).text == "<svg/>"


async def test_probes_and_the_api_description(demo):
    for path in ("/healthz", "/readyz", "/docs"):
        assert (await demo.http.get(path)).status_code == 200
    paths = (await demo.http.get("/openapi.json")).json()["paths"]
    assert {"/api/agent", "/api/chat", "/api/threads/{thread_id}/events"} <= paths.keys()


async def test_the_api_viewer_is_served_from_here(demo):
    files = re.findall(r'(?:src|href)="(.+?)"', (await demo.http.get("/docs")).text)
    assert len(files) == 3
    for path in files:
        assert path.startswith("/docs/")
        assert (await demo.http.get(path)).status_code == 200
