"""Installs each peer at its pinned versions, and starts it."""

import subprocess
import sys
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.paced.servers import BenchmarkError, Server, environment, serving

_NO_TELEMETRY = {"OTEL_SDK_DISABLED": "true", "ENABLE_INSTRUMENTATION": "false"}


@dataclass(frozen=True)
class Peer:
    name: str
    key: str

    @property
    def _python(self) -> Path:
        return Path(sys.prefix) / "peers" / self.key / "bin" / "python"

    def install(self) -> None:
        pins = Path(__file__).with_name("requirements") / f"{self.key}.txt"
        _uv("venv", "--allow-existing", "--python", sys.executable, self._python.parents[1])
        _uv("pip", "sync", "--compile-bytecode", "--python", self._python, pins)

    def server(
        self, model_url: str, scratch: Path, **variables: str
    ) -> AbstractAsyncContextManager[Server]:
        app = f"benchmarks.peers.{self.key}_app:app"
        command = [str(self._python), "-m", "uvicorn", app, "--no-access-log"]
        variables = environment(model_url) | _NO_TELEMETRY | variables
        return serving(self.name, command, variables, scratch, has_visitors=False)


STOCK = Peer("pydantic-ai", "stock")
PEERS = STOCK, Peer("Strands", "strands"), Peer("Agent Framework", "agent_framework")
RELAY = Peer("Bare relay", "relay")


def _uv(*arguments: str | Path) -> None:
    command = [Path(sys.executable).with_name("uv"), "--quiet", *arguments]
    if subprocess.run(command, check=False).returncode:
        raise BenchmarkError("A peer could not be installed. uv has said why, above.")
