"""A Brazilian shop with no language model. The expectations are model-labelled from its files."""

import pytest

from deskhand.app.site import business_site
from tests.support.deskhand import serving
from tests.support.shops import KITCHEN, write_shop


@pytest.fixture(scope="module")
async def shop(tmp_path_factory):
    site = business_site(KITCHEN.with_name("trilha"), tmp_path_factory.mktemp("trilha"))
    async with serving(site) as host:
        yield host


async def last_reply(shop, *messages):
    shopper = await shop.visitor()
    runs = [await shopper.ask(message) for message in messages]
    assert not any(verdict[0] == "output" for run in runs for verdict in run.verdicts)
    return runs[-1]


@pytest.mark.parametrize(
    ("question", "shown"),
    [
        ("tem tenis?", ["T-2", "T-1"]),
        ("vcs tem barraca pra 2 pessoas?", ["C-1"]),
        ("tem capa de celular?", ["A-3"]),
        ("tem varetas de barraca?", []),
        ("tem bolsa?", ["A-4"]),
        ("tem calca", ["R-2"]),
        ("jaqueta vermelha impermeavel", ["R-3"]),
        ("mochila até 200 reais", ["A-2"]),
        ("tem algo acima de R$ 1.000,00?", ["C-2"]),
        ("mochilas com pelo menos 30 litros", ["A-1"]),
        ("barraca com menos de 2,5 kg", ["C-1"]),
        ("qual a barraca mais barata", ["C-1"]),
        ("o que tem em promoção", ["T-2"]),
        ("tem barraca e saco de dormir?", ["C-1", "C-2", "C-3"]),
    ],
)
async def test_a_search_finds_the_right_products(shop, question, shown):
    assert (await last_reply(shop, question)).ids_in("products") == shown


@pytest.mark.parametrize(
    ("messages", "said"),
    [
        (["tem celular?"], "Não encontrei"),
        (["tem algo respirável e elegante?"], "mais parecido: Tênis de Corrida Veloz"),
        (["tem algo bonito até 45 reais?"], "mais parecido: Capa para Celular"),
        (["tem algo para pescar até 45 reais?"], "Não encontrei nada"),
        (["tem caiaque respirável?"], "Não encontrei nada"),
        (["tem algo respirável sem látex?"], "Não encontrei nada"),
        (["meu pedido não chegou e quero uma bolsa"], "compra?\n\n"),
        (["qto ta o veloz"], "Tênis de Corrida Veloz custa R$\xa0399,90."),
        (["quanto custam as meias"], "Meias de Compressão Fôlego custam R$\xa049,90."),
        (["a camiseta brisa tem no G?"], "Não, Camiseta Dry Brisa (tamanho G) está sem estoque"),
        (["quanto custa o tênis veloz", "tem no 38?"], "(tamanho 38) em estoque (4 un.)"),
        (["a bota itatiaia está disponível?", "quando volta?"], "Não tenho previsão de reposição."),
        (["tem mochila?", "quanto custa a segunda?"], "Roraima custa R$\xa0689,00."),
        (["a calça cerrado é impermeável?"], "Não é impermeável."),
        (["a garrafa tem bpa?"], "Sem BPA."),
        (["compara a aurora e a pantanal", "qual é mais leve?"], "2 Pessoas é a opção mais leve."),
        (["quanto é o frete"], "O frete custa R$ 19,90"),
        (["parcela em quantas vezes?"], "6 vezes sem juros"),
        (["qual o prazo pra trocar"], "30 dias"),
        (["quanto tempo demora o estorno"], "duas faturas"),
        (["qual o email de vocês"], "ajuda@passoetrilha.example"),
        (["entregam em Manaus?"], "Entregamos em todo o Brasil"),
        (["posso pagar com cheque?"], "Não encontrei a resposta"),
        (["embalam pra presente?"], "Não encontrei a resposta"),
        (["cadê meu pedido", "10231", "ana@example.com"], "entrega é 12 de março de 2027."),
    ],
)
async def test_the_reply_is_right_and_in_portuguese(shop, messages, said):
    assert said in (await last_reply(shop, *messages)).text


@pytest.mark.parametrize("address", ["cep 01310-100", "01310-100", "Rua das Flores, 120"])
async def test_an_address_beside_an_email_holds_no_order_number(shop, address):
    assert (await last_reply(shop, f"cadê meu pedido? ana@example.com {address}")).calls == []


async def test_wool_is_not_taken_for_the_word_there(tmp_path):
    catalog = "id,name,price\nM1,Meia de Lã,40\nM2,Meia de Algodão,20\n"
    async with serving(write_shop(tmp_path, 'language = "pt-BR"', catalog=catalog)) as host:
        assert (await last_reply(host, "tem meia de lã?")).ids_in("products") == ["M1"]
        assert len((await last_reply(host, "tem meia lá?")).ids_in("products")) == 2
