"""A customer, as vouched for by the shop's signed token."""

import time

from pydantic import BaseModel, ValidationError, field_validator

from deskhand.kit.errors import SetupError, UnauthenticatedError

ALGORITHM = "HS256"
SHORTEST_SECRET = 32  # RFC 7518 asks for a key as long as the hash.
_CLOCK_SKEW_SECONDS = 60
_LONGEST_SUB = 255  # OpenID Connect's limit. An index cannot hold an id of any length.


class Customer(BaseModel, frozen=True, coerce_numbers_to_str=True, str_max_length=8000):
    id: str
    email: str | None = None
    name: str | None = None

    @field_validator("name", mode="before")
    @classmethod
    def _whole_characters(cls, name: object) -> object:
        """A shop that shortens names can leave half an emoji, which no database takes."""
        return name.encode(errors="ignore").decode() if isinstance(name, str) else name


def email_key(email: str) -> str:
    """Only ASCII letters lose their case: to Unicode's folding, "straße" would be "strasse"."""
    return email.strip().encode(errors="replace").lower().decode()


class SignIn(BaseModel, frozen=True):
    customer: Customer
    until: float


class IdentityTokens:
    def __init__(self, secret: str | None) -> None:
        if secret is not None and len(secret.encode()) < SHORTEST_SECRET:
            raise SetupError(
                f"DESKHAND_IDENTITY_SECRET needs at least {SHORTEST_SECRET} characters, or it "
                "could be guessed. `openssl rand -hex 32` makes one."
            )
        self._secret = secret

    def verify(self, token: str) -> SignIn:
        import jwt

        try:
            claims = jwt.decode(
                token,
                self._key(),
                algorithms=[ALGORITHM],
                leeway=_CLOCK_SKEW_SECONDS,
                # Shops often number their customers, so `sub` need not be a string.
                options={"require": ["sub", "exp"], "verify_sub": False},
            )
            email = claims.get("email") if claims.get("email_verified", True) is True else None
            customer = Customer(id=claims["sub"], email=email or None, name=claims.get("name"))
            sign_in = SignIn(customer=customer, until=claims["exp"])
        except jwt.InvalidTokenError as error:
            raise _refusal(str(error)) from error
        except ValidationError as error:
            raise _refusal("its `sub`, `email` and `name` must be text") from error
        if not customer.id.strip():
            raise _refusal("its `sub` is empty")
        if len(customer.id) > _LONGEST_SUB:
            raise _refusal(f"its `sub` has more than {_LONGEST_SUB} characters")
        if sign_in.until <= time.time():
            raise _refusal("it has expired")
        return sign_in

    def sign(self, customer: Customer, seconds: int) -> str:
        import jwt

        claims = {"sub": customer.id, "email": customer.email, "name": customer.name}
        return jwt.encode(claims | {"exp": int(time.time()) + seconds}, self._key(), ALGORITHM)

    def _key(self) -> str:
        if self._secret is None:
            raise _refusal("this server has no DESKHAND_IDENTITY_SECRET")
        return self._secret


def _refusal(cause: str) -> UnauthenticatedError:
    return UnauthenticatedError("bad_identity", f"The identity token was refused: {cause}.")
