"""The ways into the console: a password or a one-time link."""

import hmac
from dataclasses import dataclass

from sqlalchemy import Connection

from deskhand.audit.trail import Actor, record
from deskhand.identity.customers import email_key
from deskhand.identity.passwords import hash_new_password, is_password
from deskhand.identity.staff import Account, Member, find_account
from deskhand.identity.staff_links import read_link
from deskhand.identity.staff_sessions import open_session
from deskhand.identity.staff_team import set_password, use_link
from deskhand.kit.database import Database
from deskhand.kit.errors import InvalidInputError, UnauthenticatedError
from deskhand.kit.rates import Rate
from deskhand.kit.throttle import Counter, Throttle
from deskhand.kit.tokens import new_token

_MINUTES = 15
_TRIES_FOR_AN_ACCOUNT = Rate(10, 60 * _MINUTES)
_TRIES_FROM_AN_ADDRESS = Rate(30, 60 * _MINUTES)
_TOO_MANY = f"Too many tries. Wait up to {_MINUTES} minutes, then try again."


@dataclass(frozen=True)
class Entrance:
    member: Member
    session: str
    device: str
    """Shows later that this browser has known the password."""


class Door:
    def __init__(self, database: Database) -> None:
        self._database = database
        counter = Counter(database)
        self._accounts = Throttle(counter, "passwords", _TRIES_FOR_AN_ACCOUNT)
        self._addresses = Throttle(counter, "sign-ins", _TRIES_FROM_AN_ADDRESS)

    async def sign_in(self, email: str, password: str, address: str, device: str) -> Entrance:
        """A known browser has its own allowance, which a stranger's guesses cannot use up."""
        account = await self._database.run(find_account, email)
        if account and _knows(account, device):
            allowance = f"device {device}"
        else:
            await self._addresses.admit(address, _TOO_MANY)
            allowance = f"email {email_key(email)}"
        if not await self._try(allowance, password, account) or account is None:
            raise _wrong_credentials()
        return await self._database.run(_sign_in, account)

    async def join(
        self, token: str, password: str, name: str | None, email: str | None
    ) -> Entrance:
        await self._database.run(read_link, token)
        password_hash = await hash_new_password(password)

        def enter(db: Connection) -> Entrance:
            member = use_link(db, token, name, email)
            record(db, "join", member.role, by=Actor(member.name, member.email))
            return _enter_anew(db, member, password_hash)

        return await self._database.run(enter)

    async def change_password(self, member: Member, current: str, new: str) -> Entrance:
        """Signs the member out everywhere else."""
        account = await self._database.run(find_account, member.email)
        if not await self._try(f"member {member.id}", current, account) or account is None:
            raise InvalidInputError("wrong_password", "That is not your current password.")
        password_hash = await hash_new_password(new)
        return await self._database.run(
            lambda db: _enter_anew(db, _unchanged(db, account), password_hash)
        )

    async def _try(self, allowance: str, password: str, account: Account | None) -> bool:
        # Counted first, or guesses sent together would all get through.
        await self._accounts.admit(allowance, _TOO_MANY)
        is_right = await is_password(password, account.password_hash if account else None)
        if is_right:
            await self._accounts.forget(allowance)
        return is_right


def _sign_in(db: Connection, account: Account) -> Entrance:
    record(db, "sign_in", by=Actor(account.member.name, account.member.email))
    return _enter(db, account)


def _enter(db: Connection, account: Account) -> Entrance:
    member = _unchanged(db, account)
    return Entrance(member, open_session(db, member), _device(account, new_token()))


def _enter_anew(db: Connection, member: Member, password_hash: str) -> Entrance:
    set_password(db, member, password_hash)
    return _enter(db, Account(member, password_hash))


def _unchanged(db: Connection, account: Account) -> Member:
    """A reset or a removal can come while a password is being checked."""
    if find_account(db, account.member.email) != account:
        raise _wrong_credentials()
    return account.member


def _device(account: Account, nonce: str) -> str:
    key = (account.password_hash or new_token()).encode()
    return f"{nonce}.{hmac.digest(key, nonce.encode(), 'sha256').hex()}"


def _knows(account: Account, device: str) -> bool:
    return hmac.compare_digest(device.encode(), _device(account, device.partition(".")[0]).encode())


def _wrong_credentials() -> UnauthenticatedError:
    return UnauthenticatedError("wrong_credentials", "That email and password do not match.")
