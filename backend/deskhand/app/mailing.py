"""Sets up outgoing email, where the environment asks for it."""

from deskhand.app.site import Site
from deskhand.business.environment import Environment
from deskhand.kit.mail import Mailer


def mailer_for(site: Site, environment: Environment) -> Mailer | None:
    # A demo's customers are made up, and nothing may be sent to their addresses.
    if site.demo or not environment.smtp_url:
        return None
    return Mailer(environment.smtp_url, site.business.name, environment.mail_from or "")
