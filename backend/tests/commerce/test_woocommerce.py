from datetime import date

import pytest

from deskhand.commerce.products import Product, Variant
from deskhand.kit.imports import UnreadableFileError

ENGLISH = (
    "ID,Type,SKU,Name,Published,Visibility in catalog,Short description,Description,In stock?,"
    "Stock,Sale price,Regular price,Categories,Images,Parent,Weight (kg),Cost of goods,"
    "Attribute 1 name,Attribute 1 value(s),Attribute 1 visible,"
    "Attribute 2 name,Attribute 2 value(s),Attribute 2 visible\n"
)
PORTUGUESE = (
    "ID,Tipo,SKU,Nome,Publicado,Visibilidade no catálogo,Descrição curta,Descrição,Em estoque?,"
    "Estoque,Preço promocional,Preço,Categorias,Imagens,Ascendente,Weight (kg),Custo,"
    "Nome do atributo 1,Valores do atributo 1,Visibilidade do atributo 1,"
    "Nome do atributo 2,Valores do atributo 2,Visibilidade do atributo 2\n"
)
ROWS = r"""12,variation,PAN-1,Pan - small,1,visible,,,1,4,18,20,,,PAN,,7,Volume,"1\,5 L",,,,
11,variable,PAN,Pan,1,visible,Even heat.,<b>Cast</b> iron.\nOven safe.[vc_row],1,,,,"Sale, Home > Pots\, pans","https://cdn.example/a.jpg, https://cdn.example/b.jpg",,2,,Volume,"1\,5 L, 3 L",1,Lid,"Glass, Steel",1
13,variation,,Pan - large,1,visible,,,backorder,'-2,,30,,,id:11,,9,Volume,3 L,,,,
14,variation,,Pan - huge,0,visible,,,1,,,40,,,PAN,,,Volume,9 L,,,,
15,"simple, virtual",,Class,1,search,,,1,,,50,Uncategorized,,,,,Supplier,Forge,0,,,
16,simple,,Draft,'-1,visible,,,1,,,5,,,,,,,,,,,
17,simple,,Private,0,visible,,,1,,,5,,,,,,,,,,,
18,simple,,In review,2,visible,,,1,,,5,,,,,,,,,,,
19,simple,,Hidden,1,hidden,,,1,,,5,,,,,,,,,,,
"""  # noqa: E501
SHORT = "ID,Type,SKU,Name,Published,Parent,Regular price,Stock,Grouped products"


@pytest.mark.parametrize("header", [ENGLISH, PORTUGUESE])
def test_an_export(read, header):
    imported = read(header + ROWS)
    small = Variant(
        sku="PAN-1",
        options={"Volume": "1,5 L"},
        price=18,
        compare_at_price=20,
        in_stock=True,
        quantity=4,
    )
    pan = Product(
        id="11",
        sku="PAN",
        name="Pan",
        category="Pots, pans",
        description="Even heat.\nCast iron.\nOven safe.\nLid: Glass, Steel\nWeight: 2 kg",
        tags=("Home", "Sale"),
        image="https://cdn.example/a.jpg",
        variants=(small, Variant(options={"Volume": "3 L"}, price=30, delay="backorder")),
    )
    lesson = Product(id="15", name="Class", variants=(Variant(price=50, in_stock=True),))
    assert (imported.records, imported.problems, len(imported.hidden)) == ([pan, lesson], [], 4)


def test_a_variation_for_any_value_shares_its_count(read):
    (pan,) = read(
        f"{SHORT},Attribute 1 name,Attribute 1 value(s)\n"
        '1,variable,,Pan,1,,,,,Lid,"Glass, Steel"\n2,variation,,,1,id:1,20,3,,Lid,\n'
    ).records
    assert (pan.options, pan.in_stock, pan.quantity) == ({"Lid": ["Glass", "Steel"]}, True, None)


def test_a_group_offers_its_published_members(read):
    group, *_ = read(
        f'{SHORT}\n1,grouped,,Set,1,,,,"POT, id:3, id:4"\n'
        "2,simple,POT,Pot,1,,20,,\n3,simple,,Lid,1,,5,,\n4,simple,,Secret,-1,,1,,\n"
    ).records
    assert (group.options, group.prices) == ({"Item": ["Pot", "Lid"]}, [5, 20])


def test_bad_variations(read):
    imported = read(
        f"{SHORT}\n,variable,PAN,Pan,1,,,,\n2,variation,,,1,PAN,abc,,\n3,variation,,Wok,1,WOK,9,,\n"
    )
    assert (imported.records, imported.faulty) == ([], {"PAN"})
    assert imported.problems == [
        'row 3: the price "abc" is not a number',
        'row 4: the parent "WOK" of this variation is not in the file',
    ]


@pytest.mark.parametrize(
    ("period", "price", "stale_on"),
    [
        ("2027-03-01 0:00:00,2027-03-10 23:59:59", 8, date(2027, 3, 11)),
        ("2027-03-01 0:00:00,2027-03-10 0:00:00", 10, None),
        ("2027-03-12 0:00:00,", 10, date(2027, 3, 12)),
    ],
)
def test_a_scheduled_sale(read, period, price, stale_on):
    header = "ID,Type,Name,Regular price,Sale price,Date sale price starts,Date sale price ends"
    imported = read(f"{header}\n1,simple,Pot,10,8,{period}\n")
    assert (imported.records[0].prices, imported.stale_on) == ([price], stale_on)


def test_an_export_in_another_language_is_not_taken_for_the_plain_form(read):
    with pytest.raises(UnreadableFileError, match="looks like a WooCommerce export"):
        read("ID,Typ,Name,Veröffentlicht\n1,simple,Topf,-1\n")


def test_whole_numbers_written_with_a_point(read):
    rows = (
        "1.0,variable,,Pan,1.0,,,,\n2.0,variation,,,1.0,id:1,9.0,3.0,\n3.0,simple,,Pot,-1.0,,,,\n"
    )
    imported = read(f"{SHORT}\n{rows}")
    assert [(p.id, p.quantity) for p in imported.records] == [("1", 3)]
    assert (imported.problems, len(imported.hidden)) == ([], 1)
