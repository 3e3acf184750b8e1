"""Staff passwords, hashed with Argon2id away from the event loop."""

import asyncio
import unicodedata
from concurrent.futures import ThreadPoolExecutor

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from deskhand.kit.errors import InvalidInputError

SHORTEST, LONGEST = 12, 200
_FEWEST_DIFFERENT_CHARACTERS = 5

_hasher = PasswordHasher()
# A hash takes 64 MB, so a flood of sign-ins must queue.
_worker = ThreadPoolExecutor(1, thread_name_prefix="passwords")


async def hash_new_password(password: str) -> str:
    if len(password) < SHORTEST:
        raise InvalidInputError("weak_password", f"Use at least {SHORTEST} characters.")
    if len(set(password)) < _FEWEST_DIFFERENT_CHARACTERS:
        raise InvalidInputError("weak_password", "That password is too repetitive.")
    return await asyncio.wrap_future(_worker.submit(_hasher.hash, _normal(password)))


async def is_password(password: str, password_hash: str | None) -> bool:
    """Takes as long with no hash as with one, so that time does not tell who has an account."""
    return await asyncio.wrap_future(_worker.submit(_matches, _normal(password), password_hash))


def _matches(password: str, password_hash: str | None) -> bool:
    if password_hash is None:
        _hasher.hash(password)
        return False
    try:
        return _hasher.verify(password_hash, password)
    except VerifyMismatchError:
        return False


def _normal(password: str) -> str:
    """Keyboards differ in how they compose an accented letter."""
    return unicodedata.normalize("NFKC", password)
