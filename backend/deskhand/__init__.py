"""Deskhand: a self-hosted customer-support agent."""

import os

# pydantic-ai would otherwise print a banner and ask its vendor for new versions every day.
os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")
os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")
