"""Business folders for tests."""

from pathlib import Path

from pydantic import SecretStr

from deskhand.app.site import business_site

KITCHEN = Path(__file__).parent.parent / "shops" / "kitchen"
UNLIMITED = "[limits]\nmessages_per_minute = 100000\nnew_visitors_per_minute = 100000\n"
SECRET = SecretStr("a-test-secret-of-at-least-32-characters")


def write_shop(folder, settings="", **files):
    """`catalog="..."` becomes catalog/catalog.csv, and so on; articles are JSON."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "deskhand.toml").write_text(f'name = "Acme"\n{settings}\n', "utf-8")
    for kind, content in files.items():
        (folder / kind).mkdir(exist_ok=True)
        suffix = "json" if kind == "articles" else "csv"
        (folder / kind / f"{kind}.{suffix}").write_text(content, "utf-8")
    return business_site(folder, None)
