"""A business's folder with its data, and how to run a command on it."""

import os
import secrets
import subprocess
from dataclasses import dataclass
from pathlib import Path

from benchmarks import DESKHAND
from benchmarks.paced.servers import BenchmarkError
from benchmarks.wide.business import Size

IDENTITY_SECRET = secrets.token_hex(32)


@dataclass(frozen=True)
class Installation:
    size: Size
    root: Path
    postgres_url: str | None = None

    @property
    def folder(self) -> Path:
        return self.root / "shop"

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def database_url(self) -> str:
        return self.postgres_url or f"sqlite:///{self.data}/deskhand.db"

    @property
    def environment(self) -> dict[str, str]:
        """The caller's own model, database and telemetry settings are left out."""
        left_out = ("DESKHAND_", "OPENAI_", "OTEL_", "LOGFIRE_")
        kept = {name: value for name, value in os.environ.items() if not name.startswith(left_out)}
        own = {"DATABASE_URL": self.database_url, "IDENTITY_SECRET": IDENTITY_SECRET}
        return kept | {f"DESKHAND_{name}": value for name, value in own.items()}

    def command(self, name: str, *arguments: str) -> list[str]:
        """`name` may be two words, as "people find" is."""
        return [DESKHAND, *name.split(), str(self.folder), *arguments, "--data", str(self.data)]

    def run(self, name: str, *arguments: str, given: str | None = None) -> str:
        """Gives the standard output."""
        command = self.command(name, *arguments)
        done = subprocess.run(
            command, input=given, env=self.environment, capture_output=True, text=True
        )
        if done.returncode:
            raise BenchmarkError(f"`deskhand {name}` failed:\n{done.stdout}{done.stderr}")
        return done.stdout
