import re
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from deskhand.business.palette import contrast, palette_of
from deskhand.business.settings import read_business
from deskhand.kit.errors import SetupError
from tests.support.shops import write_shop

THEME = (Path(__file__).parents[3] / "web/src/ui/theme.css").read_text()


@pytest.mark.parametrize(
    ("written", "origin"),
    [
        ("HTTPS://Shop.Example.com/", "https://shop.example.com"),
        ("https://shop.example.com:443", "https://shop.example.com"),
        ("http://shop.example.com:8080", "http://shop.example.com:8080"),
        ("https://calçados.example", "https://xn--calados-wxa.example"),
        ("http://localhost:*", "http://localhost:*"),
    ],
)
def test_an_origin_is_kept_as_a_browser_sends_it(tmp_path, written, origin):
    assert write_shop(tmp_path, f'origins = ["{written}"]').business.origins == (origin,)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('origins = ["shop.example.com"]', "must be a scheme and a host"),
        ('origins = ["localhost:3000"]', "must be a scheme and a host"),
        ('product_url = "https://example.com/products/"', "an address with {id}"),
        ('product_url = "javascript:go({id})"', "an address with {id}"),
        ('origins = ["*"]', "must be a scheme and a host"),
        ('origins = ["https://example.com/shop"]', 'host and port: "https://example.com"'),
        ('origins = ["https://me@example.com"]', "nothing but a scheme"),
        ('origins = ["https://*.example.com"]', "no wildcard"),
        ('origins = ["https://example.com;sandbox"]', "must name one host"),
        ('origins = ["https://example.com:*"]', "only localhost"),
        ('origins = "https://example.com"', "in square brackets"),
        ('[widget]\norigins = ["https://example.com"]', "Move `origins` above"),
        ('[widget]\ncolour = "#fff"', "widget.colour: there is no such setting."),
        ('[widget]\ncolor = "red"', "use a hex colour"),
        ('[widget]\nlogo = "logo.png"', "a file in media/"),
        ('[widget]\nposition = "top"', "'left' or 'right'"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(tmp_path, setting, cause):
    with pytest.raises(SetupError, match=re.escape(cause)):
        write_shop(tmp_path, setting)


def test_settings_pasted_from_a_web_page_are_read(tmp_path):
    (tmp_path / "deskhand.toml").write_text('\ufeffname\xa0=\xa0"Acme"\u200b\n', encoding="utf-8")
    assert read_business(tmp_path).name == "Acme"


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)


@given(st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}"))
@example("#ffffff")
@example("#000000")
@example("#ffff00")
@example("#0000ff")
@example("#777777")
def test_any_brand_colour_is_readable_in_light_and_dark(brand):
    palette = palette_of(brand)
    assert contrast(palette.brand, palette.on_brand) >= 4.5
    for scheme, accents in enumerate((palette.light, palette.dark)):
        page, surface, sunken, text, muted = (
            re.findall(rf"--{name}: (#\w+)", THEME)[scheme]
            for name in ("page", "surface", "sunken", "text", "text-muted")
        )
        for background in (page, surface, sunken, accents.soft, accents.on_accent):
            assert contrast(accents.accent, background) >= 4.5
        assert min(contrast(text, accents.soft), contrast(muted, accents.soft)) >= 4.5
