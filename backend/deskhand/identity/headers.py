"""How a program's request says whose key it holds, and which customer it calls for."""

from collections.abc import Mapping

from deskhand.identity.customers import Customer, IdentityTokens

IDENTITY_HEADER = "X-Deskhand-Identity"


def key_in(headers: Mapping[str, str]) -> str:
    scheme, _, secret = headers.get("Authorization", "").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


def customer_in(headers: Mapping[str, str], identity: IdentityTokens) -> Customer | None:
    proof = headers.get(IDENTITY_HEADER)
    return identity.verify(proof).customer if proof else None
