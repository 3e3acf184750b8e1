"""Ordinary names for a catalogue's columns. No map names a cost, so none is ever read."""

from deskhand.commerce.exports import visibility
from deskhand.commerce.exports.product_rows import PRICES, SALE_DATES
from deskhand.kit.tables import ColumnMap, spelled

# The fields of these three tables are also the labels that a shopper reads.
OPTIONS = spelled(
    {
        "Size": "size",
        "Color": "color colour",
        "Flavor": "flavor flavour",
        "Option": "option variant variation",
        "Tamanho": "tamanho",
        "Cor": "cor",
        "Sabor": "sabor",
        "Voltagem": "voltagem",
        "Opção": "opção variação variante",
    }
)
TRAITS = spelled(
    {
        "Material": "material fabric",
        "Style": "style",
        "Pattern": "pattern",
        "Capacity": "capacity",
        "Gender": "gender",
        "Age group": "age_group",
        "Condition": "condition",
        "Capacidade": "capacidade",
    }
)
"""Options where they differ between a product's variants, and details otherwise."""
DETAILS = spelled(
    {
        "Sizes": "sizes",
        "Colors": "colors colours",
        "Weight": "weight product_weight",
        "Dimensions": "dimensions",
        "Warranty": "warranty",
        "Care": "care care_instructions",
        "Peso": "peso",
        "Dimensões": "dimensões medidas",
        "Garantia": "garantia",
    }
)

_OF_A_VARIANT = {
    **spelled(
        {
            "sku": "sku variant_sku",
            "price": "selling_price price regular_price retail_price sales_price unit_price "
            "price_incl_vat price_inc_vat price_incl_tax list_price "
            "preço_de_venda preço_venda valor_de_venda preço preço_unitário valor valor_unitário",
            "sale_price": "sale_price special_price discount_price discounted_price promo_price "
            "offer_price promotional_price promotion_price reduced_price clearance_price "
            "deal_price price_on_sale preço_de_oferta preço_com_desconto "
            "preço_promocional valor_promocional",
            "sale_start": "sale_start sale_starts sale_start_date sale_from início_da_promoção",
            "sale_end": "sale_end sale_ends sale_end_date sale_until sale_to fim_da_promoção",
            "compare_at_price": "compare_at_price original_price was_price old_price "
            "regular_price preço_original preço_anterior",
            "in_stock": "in_stock is_in_stock available availability stock_status "
            "em_estoque disponível disponibilidade",
            "quantity": "quantity stock qty stock_quantity stock_qty stock_level stock_count "
            "inventory inventory_quantity inventory_count quantity_in_stock qty_in_stock "
            "units_in_stock quantity_available available_quantity on_hand qty_on_hand "
            "quantity_on_hand estoque quantidade quantidade_em_estoque estoque_atual qtd qtde",
            "tracked": "track_inventory track_stock manage_stock inventory_management "
            "controlar_estoque",
            "options": "options opções",
            "image": "image image_url image_link images image_urls picture photo photos thumbnail "
            "imagem imagens url_da_imagem foto fotos",
        }
    ),
    **visibility.HEADERS,
    **{
        label: [*headers, *(f"attributes_{header}" for header in headers)]
        for label, headers in (OPTIONS | TRAITS).items()
    },
}

_VARIANTS = ColumnMap(
    name="the variants",
    required=[],
    lists=["image", *TRAITS],
    pairs=["options"],
    headers={**_OF_A_VARIANT, **spelled({"label": "name title nome"})},
)

COLUMNS = ColumnMap(
    name="a plain catalogue",
    required=["id", "name"],
    numbers=[*PRICES, "quantity"],
    dates=SALE_DATES,
    lists=[
        *["category", "tags", "image", "description", "features", "variants"],
        *[*OPTIONS, *TRAITS, *DETAILS],
    ],
    pairs=["options"],
    nested={"variants": _VARIANTS},
    headers={
        **spelled(
            {
                "id": "product_id id item_id product_code item_code code item_number item_no "
                "article_number article_no art_no art_nr stock_code "
                "product_number handle código código_do_produto id_do_produto cód "
                "sku product_sku item_sku part_number reference ref referência item",
                "name": "name product_name title product_title item_name item_title "
                "nome nome_do_produto título product produto item "
                "item_description descrição_do_produto descrição",
                "category": "category categories product_category product_type "
                "categoria categorias department departamento",
                "type": "type tipo typ",
                "brand": "brand brand_name brands vendor manufacturer marca marcas fabricante",
                "summary": "short_description summary descrição_curta",
                "description": "description product_description long_description body_html "
                "details item_description descrição descrição_do_produto",
                "features": "features highlights product_highlight características",
                "tags": "tags keywords etiquetas palavras_chave",
                "url": "url product_url link product_link permalink link_do_produto",
                "currency": "currency moeda",
                "variants": "variants variations variantes variações",
            }
        ),
        **_OF_A_VARIANT,
        **DETAILS,
    },
)
