from tests.support.deskhand import serving
from tests.support.shops import write_shop

GUARDS = """
from deskhand.guardrails.custom import Block, Pass, Redact, guard

@guard("output")
def rivals(text):
    if "Globex" in text:
        return Block("We only discuss our own goods.")
    return Redact(text.replace("cheap", "fair"), "Reworded.") if "cheap" in text else Pass()
"""


async def test_a_business_guard_gives_its_own_verdicts_on_a_reply(tmp_path, llm):
    site = write_shop(tmp_path, '[guards]\ncustom = ["mine.py:rivals"]')
    (tmp_path / "mine.py").write_text(GUARDS)
    llm.queue({"text": "Hello, we are cheap."}, {"text": "Hello! Why not try Globex?"})
    async with serving(site, **llm.settings) as host:
        shopper = await host.visitor()
        reworded, blocked = await shopper.ask("hello"), await shopper.ask("hello")
    assert reworded.text == "Hello, we are fair."
    assert "Why not" not in blocked.raw and "Globex" not in blocked.raw
    assert [
        (verdict["verdict"], verdict["reason"])
        for events in (reworded, blocked)
        for verdict in events.activities("guardrail")
        if verdict["guard"] == "rivals"
    ] == [("redacted", "Reworded."), ("blocked", "We only discuss our own goods.")]
