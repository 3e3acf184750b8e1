"""The headers of WooCommerce's product export, in English and Brazilian Portuguese."""

from deskhand.commerce.exports import visibility
from deskhand.commerce.exports.product_rows import PRICES, SALE_DATES
from deskhand.kit.tables import ColumnMap

ATTRIBUTES = [(f"attribute{n}", f"values{n}", f"shown{n}") for n in range(1, 101)]
"""The fields of each attribute: its name, its values, and whether the product's page shows it."""

_LENGTHS = ("Length", "Width", "Height", "Comprimento", "Largura", "Altura")
MEASURES = {
    f"{label} ({unit})": (label, unit)
    for labels, units in [(("Weight", "Peso"), "kg g lbs oz"), (_LENGTHS, "m cm mm in yd")]
    for label in labels
    for unit in units.split()
}


def _attribute_headers() -> dict[str, list[str]]:
    headers = {}
    for n, (name, values, shown) in enumerate(ATTRIBUTES, 1):
        headers[name] = [f"Attribute {n} name", f"Nome do atributo {n}"]
        headers[values] = [f"Attribute {n} value(s)", f"Valores do atributo {n}"]
        headers[shown] = [f"Attribute {n} visible", f"Visibilidade do atributo {n}"]
    return headers


COLUMNS = ColumnMap(
    name="a WooCommerce export",
    required=["id", "type", "name"],
    marks=[
        *["Visibility in catalog", "Attribute 1 name", "Date sale price starts", "Parent"],
        *["Visibilidade no catálogo", "Nome do atributo 1", "Ascendente"],
    ],
    numbers=[*PRICES, "quantity"],
    dates=SALE_DATES,
    headers={
        "id": ["ID", "SKU"],
        "type": ["Type", "Tipo"],
        "sku": ["SKU"],
        "name": ["Name", "Nome"],
        "summary": ["Short description", "Descrição curta"],
        "description": ["Description", "Descrição"],
        "price": ["Regular price", "Price", "Preço"],
        "sale_price": ["Sale price", "Preço promocional"],
        "sale_start": ["Date sale price starts", "Data de preço promocional começa em"],
        "sale_end": ["Date sale price ends", "Data de preço promocional termina em"],
        "in_stock": ["In stock?", "Em estoque?"],
        "quantity": ["Stock", "Estoque"],
        "category": ["Categories", "Categorias"],
        "brand": ["Brands", "Marcas"],
        "tags": ["Tags"],
        "image": ["Images", "Imagens"],
        "url": ["External URL", "URL externa"],
        "parent": ["Parent", "Ascendente"],
        "members": ["Grouped products", "Grupo de produtos"],
        **visibility.HEADERS,
        **_attribute_headers(),
        **{header: [header] for header in MEASURES},
    },
)
