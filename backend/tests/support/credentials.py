"""What customers and other programs prove themselves with."""

from deskhand.identity.api_keys import SCOPES, create_key
from deskhand.identity.customers import Customer, IdentityTokens
from tests.support.shops import SECRET


def identity_token(seconds=3600, **customer):
    return IdentityTokens(SECRET.get_secret_value()).sign(Customer(**customer), seconds)


def proof_of(name):
    return identity_token(id=name, email=f"{name}@example.com")


async def new_key(host, *scopes):
    """By default, for every scope."""
    _, secret = await host.deskhand.database.run(create_key, "Test", scopes or SCOPES)
    return secret
