import pytest

from deskhand.app.site import business_site
from tests.support.deskhand import serving
from tests.support.shops import KITCHEN


@pytest.fixture
async def fresh(tmp_path):
    """A shop with no team and no conversations."""
    async with serving(business_site(KITCHEN, tmp_path / "data")) as host:
        yield host
