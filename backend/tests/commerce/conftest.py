from datetime import datetime

import pytest

from deskhand.commerce.catalog_files import read_products


@pytest.fixture
def read(tmp_path):
    """Reads a catalogue, by default at noon on 10 March 2027."""

    def products(text, name="products.csv", now="2027-03-10 12:00"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return read_products(tmp_path / name, datetime.fromisoformat(now))

    return products
