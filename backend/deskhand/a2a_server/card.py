"""The agent card: what this agent does, where it is, and what a caller must bring."""

from collections.abc import Iterable
from importlib.metadata import version

from a2a.types import a2a_pb2 as a2a

from deskhand.a2a_server.rendering import JSON, MARKDOWN, PLAIN
from deskhand.agents.specialists import Specialist
from deskhand.business.settings import Business
from deskhand.identity.headers import IDENTITY_HEADER

_API_KEY = a2a.HTTPAuthSecurityScheme(
    scheme="Bearer", description="An API key from this business, with the scope a2a."
)
_CUSTOMER = a2a.APIKeySecurityScheme(
    location="header",
    name=IDENTITY_HEADER,
    description="The business's signed token (JWT) for a customer. Without one, this is a guest.",
)


def agent_card(business: Business, specialists: Iterable[Specialist], url: str) -> a2a.AgentCard:
    interface = a2a.AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")
    return a2a.AgentCard(
        name=business.name,
        description=f"The customer-support assistant of {business.name} ({business.language}).",
        version=version("deskhand"),
        supported_interfaces=[interface],
        capabilities=a2a.AgentCapabilities(streaming=True, push_notifications=False),
        security_schemes={
            "apiKey": a2a.SecurityScheme(http_auth_security_scheme=_API_KEY),
            "customer": a2a.SecurityScheme(api_key_security_scheme=_CUSTOMER),
        },
        # A client takes the first that it can meet.
        security_requirements=[_all_of("apiKey", "customer"), _all_of("apiKey")],
        default_input_modes=[PLAIN, JSON],
        default_output_modes=[MARKDOWN, PLAIN, JSON],
        skills=map(_skill, specialists),
    )


def _all_of(*schemes: str) -> a2a.SecurityRequirement:
    return a2a.SecurityRequirement(schemes={name: a2a.StringList() for name in schemes})


def _skill(specialist: Specialist) -> a2a.AgentSkill:
    return a2a.AgentSkill(
        id=specialist.name,
        name=specialist.name.replace("_", " ").capitalize(),
        description=specialist.summary,
        tags=["customer support", specialist.name],
    )
