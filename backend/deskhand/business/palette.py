"""Readable colours, in light and dark, from any one brand colour."""

import colorsys
from typing import NamedTuple

from deskhand.kit.camel import CamelModel

_STEPS = 100


class _Scheme(NamedTuple):
    """The colours are from web/src/ui/theme.css."""

    surface: str
    hardest_background: str
    tint: float
    lightness_limit: float
    least_contrast: float
    """WCAG AA asks 4.5 of text, which looks dim on a dark ground."""


_LIGHT = _Scheme("#ffffff", "#f1efea", tint=0.11, lightness_limit=0, least_contrast=4.6)
_DARK = _Scheme("#1c201f", "#262b29", tint=0.12, lightness_limit=1, least_contrast=7)


class Accents(CamelModel):
    accent: str
    """Readable as text on every background of its scheme."""
    soft: str
    on_accent: str


class Palette(CamelModel):
    brand: str
    on_brand: str
    light: Accents
    dark: Accents


def palette_of(brand: str) -> Palette:
    light, dark = _accents(brand, _LIGHT), _accents(brand, _DARK)
    return Palette(brand=brand, on_brand=_ink_on(brand), light=light, dark=dark)


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _accents(brand: str, scheme: _Scheme) -> Accents:
    """Keeps the hue, and moves the lightness no further than reading needs."""
    soft = _mix(scheme.surface, brand, scheme.tint)
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(brand))
    stride = (scheme.lightness_limit - lightness) / _STEPS
    shades = (
        _hex(*colorsys.hls_to_rgb(hue, lightness + stride * step, saturation))
        for step in range(_STEPS + 1)
    )
    grounds = (soft, scheme.hardest_background)
    accent = next(
        shade
        for shade in shades
        if all(contrast(shade, ground) >= scheme.least_contrast for ground in grounds)
    )
    return Accents(accent=accent, soft=soft, on_accent=_ink_on(accent))


def _ink_on(background: str) -> str:
    return max("#ffffff", "#000000", key=lambda ink: contrast(ink, background))


def _mix(base: str, other: str, share: float) -> str:
    pairs = zip(_channels(base), _channels(other), strict=True)
    return _hex(*(start + (end - start) * share for start, end in pairs))


def _luminance(color: str) -> float:
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in _channels(color)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _channels(color: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(color[1:])]


def _hex(*channels: float) -> str:
    return "#" + bytes(round(value * 255) for value in channels).hex()
