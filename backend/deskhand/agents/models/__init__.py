"""Language models whose text streams past pydantic-ai, straight to a listener."""

from deskhand.agents.models.connection import ModelConnection, connect_model
from deskhand.agents.models.failure import ModelFailure
from deskhand.agents.models.tokens import tokens_in

__all__ = ["ModelConnection", "ModelFailure", "connect_model", "tokens_in"]
