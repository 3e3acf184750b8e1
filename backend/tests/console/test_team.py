import pytest

from deskhand.app.site import business_site
from tests.support.deskhand import serving
from tests.support.mail import mail_server
from tests.support.shops import KITCHEN
from tests.support.staff import Browser, first_admin, invitation, member


async def test_an_invitation_fixes_the_email_and_the_role(demo):
    admin, browser = await first_admin(demo), Browser(demo)
    link = await invitation(admin, "agent", "Sam@Shop.example")
    await browser.join(link, name="Sam", email=admin.email)
    assert (browser.email, browser.role) == ("sam@shop.example", "agent")
    again = await admin.post("/team/invitations", {"email": "SAM@shop.example", "role": "admin"})
    assert again.json()["error"]["code"] == "already_a_member"


async def test_an_invitation_can_be_replaced_or_withdrawn(fresh):
    admin = await first_admin(fresh)
    links = [await invitation(admin, email="al@shop.example") for _ in range(2)]
    [listed] = (await admin.get("/team")).json()["invitations"]
    await admin.delete(f"/team/invitations/{listed['id']}")
    for link in links:
        assert (await Browser(fresh).join(link, name="Al")).status_code == 404


async def test_an_invitation_is_emailed_and_outlives_a_failing_mail_server(tmp_path):
    body = {"email": "al@shop.example", "role": "agent"}
    site = business_site(KITCHEN, tmp_path)
    async with mail_server() as inbox, serving(site, **inbox.settings) as host:
        admin = await first_admin(host)
        invited = (await admin.post("/team/invitations", body)).json()
        [(recipients, message)] = inbox.messages
        assert (invited["delivery"], recipients) == ("sent", [body["email"]])
        assert invited["link"] in message.get_content()
        inbox.refusal = "451 Try later"
        invited = (await admin.post("/team/invitations", body)).json()
        assert invited["delivery"] == "failed"
        assert (await Browser(host).join(invited["link"], name="Al")).is_success


@pytest.mark.parametrize("email", ["al", "al@a.example\nBcc: x@b.example", "a@b, c@d", "\ud800@b"])
async def test_a_bad_address_is_refused(demo, email):
    admin = await first_admin(demo)
    content = f'{{"role": "agent", "email": "{email.encode("unicode_escape").decode()}"}}'
    headers = admin.headers | {"Content-Type": "application/json"}
    path = "/api/console/team/invitations"
    assert (await demo.http.post(path, content=content, headers=headers)).status_code == 422


async def test_an_agent_sees_the_team_and_changes_nothing(demo):
    dana = await member(demo)
    await invitation(await first_admin(demo))
    assert (await dana.get("/team")).json()["invitations"] == []
    attempts = [
        await dana.post("/team/invitations", {"email": "x@shop.example", "role": "admin"}),
        await dana.delete("/team/invitations/x"),
        await dana.patch(f"/team/members/{dana.id}", {"role": "admin"}),
        await dana.delete(f"/team/members/{dana.id}"),
    ]
    assert {attempt.json()["error"]["code"] for attempt in attempts} == {"admins_only"}


@pytest.mark.parametrize("method", ["PATCH", "DELETE"])
async def test_standing_an_admin_down_ends_their_sessions_and_invitations(demo, method):
    admin, other = await first_admin(demo), await member(demo, role="admin")
    kept = await invitation(other, "admin")
    path = f"/api/console/team/members/{other.id}"
    assert (await admin.call(method, path, {"role": "agent"})).status_code == 204
    assert (await other.get("/me")).status_code == 401
    assert (await other.join(kept, name="Back again")).status_code == 404
    again = await other.sign_in(other.email)
    assert again.json().get("role") == ("agent" if method == "PATCH" else None)


async def test_the_last_admin_stays(fresh):
    admin = await first_admin(fresh)
    await member(fresh)
    path = f"/team/members/{admin.id}"
    for refusal in (await admin.patch(path, {"role": "agent"}), await admin.delete(path)):
        assert refusal.json()["error"]["code"] == "last_admin"
    await member(fresh, role="admin")
    assert (await admin.delete(path)).status_code == 204
