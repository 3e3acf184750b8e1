"""The demo as one command starts it. Its conversations are in seed/mdbank/evals."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager, suppress

import httpx2
import psutil
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from deskhand.identity.customers import Customer, IdentityTokens
from tests.support.model_server import serve_model
from tests.support.process import served

BRUNO = {"holder": "Bruno Lima", "cpf": "529.982.247-25", "born": "1995-03-02", "income": 4000}


@pytest.fixture(scope="module")
async def started(tmp_path_factory):
    data = tmp_path_factory.mktemp("mdbank")
    async with (
        serve_model() as llm,
        served("--demo", "mdbank", "--data", data, **llm.variables) as host,
    ):
        host.llm, host.data, host.ledger = llm, data, data / "companions" / "bank.db"
        yield host


@pytest.fixture
async def bank(started):
    """With no reply queued the model fails, and the extractive engine answers."""
    started.ledger.unlink(missing_ok=True)
    await (await signed_in(started, "ana")).ask("Qual é o meu limite?")
    return started


async def signed_in(bank, name):
    return await bank.visitor(await bank.demo_identity(name))


def companion(bank, name):
    children = psutil.Process(bank.process.pid).children()
    return next(child for child in children if f"bank.{name}:application" in child.cmdline())


def rows(bank, query):
    with closing(sqlite3.connect(bank.ledger)) as db:
        return db.execute(query).fetchall()


@contextmanager
def ledger_locked(bank):
    with closing(sqlite3.connect(bank.ledger)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


async def killed_during(bank, name, turn):
    """Once the bank's server has the request, and waits for its database."""
    server, victim = companion(bank, "server"), companion(bank, name)
    with ledger_locked(bank):
        turn = asyncio.create_task(turn)
        while not turn.done() and not any(f.path.endswith("bank.db") for f in server.open_files()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        victim.kill()
        return await turn


async def test_the_journey_with_a_model_keeps_no_personal_value(bank):
    bruno = await signed_in(bank, "bruno")
    form = (await bruno.ask("preciso de um cartão")).action
    offer = await bruno.approve(form, values=BRUNO)
    assert "está aberta" in offer.text and offer.action["title"] == "Solicitar o Cartão MD"
    assert "foi aprovado" in (await bruno.approve(offer.action, values={"due_day": 5})).text
    assert rows(bank, "SELECT due_day, credit_limit FROM cards WHERE customer = 'bruno'") == [
        (5, 2000_00)
    ]
    bank.llm.queue({"text": "Seu saldo é de R$ 0,00."})
    assert (await bruno.ask("Qual é o meu saldo?")).text == "Seu saldo é de R$ 0,00."
    kept = str(bank.llm.requests).encode()
    kept += b"".join(file.read_bytes() for file in bank.data.glob("deskhand.db*"))
    personal = (b"529.982", b"52998224725", b"1995-03-02", b"de 1995", b"Bruno Lima")
    assert [value for value in personal if value in kept] == []
    offered = {tool["function"]["name"] for tool in bank.llm.requests[-1]["tools"]}
    assert "abrir_conta" in offered and not offered & {"emitir_cartao", "pode_abrir_conta"}


async def test_a_customer_with_an_account_is_told_so_before_any_form(bank):
    events = await (await signed_in(bank, "ana")).ask("Quero abrir uma conta")
    assert (events.text, events.action) == ("Você já tem uma conta no MD Bank.", None)


async def test_details_typed_under_the_form_bring_it_back(bank):
    bruno = await signed_in(bank, "bruno")
    await bruno.ask("Quero abrir uma conta")
    assert (await bruno.ask("meu nome é Beto Reis, nasci em maio")).action["status"] == "pending"


@pytest.mark.parametrize(
    ("message", "intent"), [("O que você faz?", "capabilities"), ("ajuda com senha", "help")]
)
async def test_an_article_overrules_only_what_is_more_than_small_talk(bank, message, intent):
    assert (await (await bank.visitor()).ask(message)).state["intent"] == intent


async def test_killing_the_server_in_a_write_leaves_nothing_and_it_comes_back(bank):
    bruno = await signed_in(bank, "bruno")
    form = (await bruno.ask("Quero abrir uma conta")).action
    events = await killed_during(bank, "server", bruno.approve(form, values=BRUNO))
    assert events.action["status"] == "unknown"
    assert events.text.startswith("Não consegui confirmar se isso foi concluído.")
    assert rows(bank, "SELECT customer FROM accounts UNION ALL SELECT 1 FROM receipts") == [
        ("ana",)
    ]
    assert "3.000,00" in (await (await signed_in(bank, "ana")).ask("Qual é o meu limite?")).text


@pytest.mark.parametrize("name", ["agent", "server"])
async def test_killing_either_in_a_change_of_limit_does_all_of_it_or_none(bank, name):
    ana = await signed_in(bank, "ana")
    form = (await ana.ask("Quero aumentar meu limite para 5 mil")).action
    events = await killed_during(bank, name, ana.approve(form))
    assert events.action["status"] == "unknown"
    assert "Seu Cartão MD" in (await ana.ask("Qual é o meu limite?")).text
    outcome = rows(bank, "SELECT credit_limit, (SELECT count(*) FROM receipts) FROM cards")
    assert outcome in ([(3000_00, 0)], [(5000_00, 1)])


async def test_killing_the_agent_in_a_question_gives_a_clear_message(bank):
    ana = await signed_in(bank, "ana")
    events = await killed_during(bank, "agent", ana.ask("Qual é o meu limite?"))
    assert events.text.startswith("Não consigo acessar esse serviço agora.")


async def test_the_server_wants_its_token_and_writes_once_for_a_key(bank):
    given = companion(bank, "server").environ()
    assert not any(name.startswith(("DESKHAND_", "OPENAI_")) for name in given)
    identity = IdentityTokens(given["DEMO_IDENTITY_SECRET"]).sign(Customer(id="bruno"), 60)
    async with httpx2.AsyncClient(trust_env=False, timeout=30) as http:
        assert (await http.post(given["DEMO_SERVER_URL"])).status_code == 401
        assert (await http.post(given["DEMO_AGENT_URL"])).status_code == 401
        http.headers = {"Authorization": f"Bearer {given['DEMO_TOKEN']}"}
        http.headers["X-Deskhand-Identity"] = identity
        async with Client(
            streamable_http_client(given["DEMO_SERVER_URL"], http_client=http)
        ) as mcp:
            results = [
                await mcp.call_tool("abrir_conta", BRUNO, meta={"deskhand/idempotencyKey": key})
                for key in "aab"
            ]
    first, again, other = (result.content[0].text for result in results)
    assert (again, other) == (first, "Você já tem uma conta no MD Bank.")


async def test_no_companion_outlives_a_killed_deskhand(tmp_path):
    async with served("--demo", "mdbank", "--data", tmp_path) as host:
        children = [companion(host, name) for name in ("server", "agent")]
        host.process.kill()
        async with asyncio.timeout(30):
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    while child.status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110
                        await asyncio.sleep(0.02)
