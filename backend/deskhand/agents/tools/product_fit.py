"""Picks the products that lack the fewest of the qualities asked for."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from deskhand.agents.tools.product_query import Quality
from deskhand.agents.tools.product_traits import ProductTraits
from deskhand.commerce.products import Product, Variant

Lack = tuple[Quality, ...]
_Division = tuple[frozenset[str], frozenset[str]]


class Fit(NamedTuple):
    products: list[Product]
    """Each with only its variants that fit."""
    unmet: Lack


def best_fit(
    products: Mapping[str, Product],
    traits: ProductTraits,
    among: frozenset[str],
    qualities: Sequence[Quality],
    ranked: Sequence[str],
) -> Fit:
    """Those in `ranked` come first, in its order. Its best also settles a tie between lacks."""
    divisions = {quality: traits.divide(among, quality) for quality in qualities}
    varying = frozenset[str]().union(*(varies for _, varies in divisions.values()))
    whole = _by_lack(among - varying, divisions)
    narrowed: dict[Lack, dict[str, Product]] = defaultdict(dict)
    for key in sorted(varying):
        for lack, variants in _variants_by_lack(products[key], traits, divisions).items():
            narrowed[lack][key] = products[key].with_variants(variants)

    def members(lack: Lack) -> frozenset[str]:
        return whole.get(lack, frozenset()).union(narrowed.get(lack, ()))

    def demerit(lack: Lack) -> tuple[int, int]:
        keys = members(lack)
        return len(lack), next((n for n, key in enumerate(ranked) if key in keys), len(ranked))

    unmet = min([*whole, *narrowed], key=demerit, default=tuple(qualities))
    keys, own = members(unmet), narrowed.get(unmet, {})
    in_order = [key for key in ranked if key in keys] + sorted(keys.difference(ranked))
    return Fit([own.get(key) or products[key] for key in in_order], unmet)


def _by_lack(
    keys: frozenset[str], divisions: Mapping[Quality, _Division]
) -> dict[Lack, frozenset[str]]:
    groups: dict[Lack, frozenset[str]] = {(): keys} if keys else {}
    for quality, (having, _) in divisions.items():
        groups = {
            lacking: part
            for lack, group in groups.items()
            for lacking, part in ((lack, group & having), ((*lack, quality), group - having))
            if part
        }
    return groups


def _variants_by_lack(
    product: Product, traits: ProductTraits, divisions: Mapping[Quality, _Division]
) -> dict[Lack, list[Variant]]:
    def has(variant: Variant, quality: Quality) -> bool:
        having, varying = divisions[quality]
        if product.id in varying:
            return traits.variant_has(product, variant, quality)
        return product.id in having

    by_lack: dict[Lack, list[Variant]] = defaultdict(list)
    for variant in product.variants:
        by_lack[tuple(q for q in divisions if not has(variant, q))].append(variant)
    return by_lack
