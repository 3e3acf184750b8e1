"""The kitchen shop, with a club and a workshop of its own."""

import shutil

import pytest

from deskhand.app.site import business_site
from tests.support.deskhand import serving
from tests.support.model_server import serve_model
from tests.support.shops import KITCHEN, SECRET

TEAM = """
[router]
{router}

[specialists.club]
description = "The loyalty club: points and membership."
topic = "the loyalty club"
instructions = "Members of the copper tier are to be thanked warmly for every visit they make."
toolsets = ["club", "help"]
examples = ["tell me about the loyalty club", "how does membership work"]
model = "small"

[toolsets.club]
python = "tools.py"
timeout = 30
tools.points.read_only = true
tools.points.examples = ["how many points do I have", "what is my points balance"]
tools.voucher_worth = {{ read_only = true }}
tools.may_join = {{ read_only = true }}
tools.join_club.check = "may_join"
tools.join_club.examples = ["I want to join the club", "sign me up as a member"]

[specialists.workshop]
description = "Knife sharpening, for members."
topic = "knife sharpening"
toolsets = ["workshop"]
passes_to = ["club"]

[toolsets.workshop]
python = "tools.py"
timeout = 30
tools.free_slot.read_only = true
tools.free_slot.examples = ["when can you sharpen my blade", "next sharpening appointment"]
tools.send_courier.examples = ["send a courier", "have a courier collect my blade"]
"""

TOOLS = '''
import asyncio

from deskhand.agents.team.toolsets import Caller, Passing, Told

MEMBERS = {"member": 1250, "early": 5}
BOTH_AT_WORK = asyncio.Barrier(2)


async def points(caller: Caller) -> str:
    """The shopper's loyalty points."""
    if caller.customer_id == "early":
        await BOTH_AT_WORK.wait()
    if caller.customer_id == "unlucky":
        raise RuntimeError("password=hunter2")
    return f"You have {MEMBERS.get(caller.customer_id, 0)} points."


def voucher_worth(code: str) -> str:
    """What a voucher is worth."""
    return f"There is no voucher called {code}."


def may_join(caller: Caller) -> Told:
    """Whether the shopper may join."""
    if caller.customer_id == "unlucky":
        raise RuntimeError
    return Told("You cannot join.", is_refusal=caller.customer_id == "barred")


def join_club(caller: Caller) -> str:
    """Join the club."""
    if caller.customer_id == "returning":
        return "I've cancelled your old membership."
    MEMBERS[caller.customer_id] = 0
    return "Welcome to the club."


def send_courier() -> str:
    """Have a courier collect a blade."""
    return "A courier is on the way."


async def free_slot(caller: Caller) -> Told:
    """The next free sharpening slot."""
    if caller.customer_id == "early":
        await BOTH_AT_WORK.wait()
    if caller.customer_id not in MEMBERS:
        joining = Passing("club", "I want to join the club")
        return Told("Sharpening is for members.", passing=joining)
    return Told("The next free slot is on Tuesday.")
'''


def club_site(folder, router=""):
    shutil.copytree(KITCHEN, folder, ignore=shutil.ignore_patterns(".deskhand"), dirs_exist_ok=True)
    with (folder / "deskhand.toml").open("a") as settings:
        settings.write(TEAM.format(router=router))
    (folder / "tools.py").write_text(TOOLS)
    return business_site(folder, None)


@pytest.fixture(scope="package")
async def club(tmp_path_factory):
    async with serving(club_site(tmp_path_factory.mktemp("club")), identity_secret=SECRET) as host:
        yield host


@pytest.fixture(scope="package")
async def _modelled(tmp_path_factory):
    site = club_site(tmp_path_factory.mktemp("modelled"), router='model = "tiny"')
    async with serve_model() as llm:
        settings = {"model": "large", "openai_base_url": llm.base_url, "identity_secret": SECRET}
        async with serving(site, **settings) as host:
            host.llm = llm
            yield host


@pytest.fixture
def modelled(_modelled):
    _modelled.llm.reset()
    return _modelled
