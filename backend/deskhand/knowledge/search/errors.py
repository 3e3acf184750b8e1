"""The failure of a service that search stands on."""

from deskhand.kit.errors import SetupError


class SearchUnavailableError(SetupError):
    """The Qdrant server or the embeddings endpoint failed. The message is for the operator."""
