"""The team: its members, their roles, and invitations."""

from datetime import datetime
from typing import Literal

import structlog
from fastapi import APIRouter, Request
from pydantic import BaseModel

from deskhand.api.console.access import Administering, Working
from deskhand.api.console.fields import moment
from deskhand.api.services import origin_of
from deskhand.identity.staff import Member, Role, list_members
from deskhand.identity.staff_links import (
    DAYS_VALID,
    link_address,
    open_invitations,
    withdraw_link,
)
from deskhand.identity.staff_team import change_role, invite, remove_member
from deskhand.kit.addresses import Email
from deskhand.kit.camel import CamelModel
from deskhand.kit.database import Database
from deskhand.kit.mail import Mailer, MailError

Delivery = Literal["sent", "failed", "no_mail_server"]

log = structlog.get_logger()


class Invitation(CamelModel):
    id: str
    email: str | None
    role: Role
    expires_at: datetime


class Team(CamelModel):
    members: list[Member]
    invitations: list[Invitation]


class RoleChoice(BaseModel):
    role: Role


class Invitee(RoleChoice):
    email: Email


class Invited(CamelModel):
    link: str
    delivery: Delivery


def routes(database: Database, mailer: Mailer | None, business_name: str) -> APIRouter:
    router = APIRouter(prefix="/team")

    @router.get("")
    async def team(member: Working) -> Team:
        """Only admins see the invitations."""
        links = await database.run(open_invitations) if member.role == "admin" else []
        invitations = [
            Invitation(id=i.id, email=i.email, role=i.role, expires_at=moment(i.expires_at))
            for i in links
        ]
        return Team(members=await database.run(list_members), invitations=invitations)

    @router.post("/invitations")
    async def invite_member(body: Invitee, admin: Administering, request: Request) -> Invited:
        """The link is given this once."""
        token = await database.run(invite, body.email, body.role, admin)
        link = link_address(origin_of(request), token)
        subject = f"{admin.name} invites you to the support team of {business_name}"
        return Invited(link=link, delivery=await _email(mailer, body.email, subject, link))

    @router.delete("/invitations/{invitation_id}", status_code=204)
    async def withdraw_invitation(invitation_id: str, _admin: Administering) -> None:
        await database.run(withdraw_link, invitation_id)

    @router.patch("/members/{member_id}", status_code=204)
    async def set_role(member_id: str, body: RoleChoice, _admin: Administering) -> None:
        """Signs the member out."""
        await database.run(change_role, member_id, body.role)

    @router.delete("/members/{member_id}", status_code=204)
    async def remove(member_id: str, _admin: Administering) -> None:
        await database.run(remove_member, member_id)

    return router


async def _email(mailer: Mailer | None, to: str, subject: str, link: str) -> Delivery:
    if mailer is None:
        return "no_mail_server"
    terms = f"The link works once, within {DAYS_VALID['invitation']} days."
    try:
        await mailer.send(
            to, subject, f"{subject}.\n\nChoose a password here:\n{link}\n\n{terms}\n"
        )
    except MailError as error:
        log.warning("invitation_not_emailed", cause=error.message)
        return "failed"
    return "sent"
