"""Deskhand: a self-hosted customer-support agent."""

import os

# pydantic-ai would otherwise print a banner and ask its vendor for new versions every day.
os.environ.setdefault("PYDANTIC_AI_NO_BANNER", "1")
os.environ.setdefault("PYDANTIC_AI_NO_VERSION_CHECK", "1")
# The matrices are small, and idle worker threads spin, which would double the CPU of a turn.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
