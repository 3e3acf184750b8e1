"""The guide's samples, run as they are printed."""

import asyncio
import json
import re
import sys
from pathlib import Path

import pytest

from tests.support.shops import SECRET

GUIDE = Path(__file__).parents[3] / "docs/embedding.md"
NODE = Path(sys.executable).with_name("node")
SIGNERS = {
    "python": ([sys.executable, "-c"], "print(deskhand_token({}))"),
    "js": ([NODE, "--input-type=module", "-e"], "console.log(deskhandToken({}))"),
}


async def token_from(language, *arguments):
    command, call = SIGNERS[language]
    sample = re.search(rf"```{language}\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[1]
    process = await asyncio.create_subprocess_exec(
        *command,
        sample + call.format(", ".join(map(json.dumps, arguments))),
        env={"DESKHAND_IDENTITY_SECRET": SECRET.get_secret_value()},
        stdout=asyncio.subprocess.PIPE,
    )
    return (await process.communicate())[0].decode().strip()


@pytest.mark.parametrize("language", SIGNERS)
@pytest.mark.parametrize("email", [[], ["joão+loja@example.com"]])
async def test_a_token_from_the_guide_signs_its_customer_in(kitchen, language, email):
    shopper = await kitchen.visitor(await token_from(language, 7, *email))
    customer = (await shopper.get("/api/visitors/me")).json()["customer"]
    assert customer == {"id": "7", "email": next(iter(email), None), "name": None}
