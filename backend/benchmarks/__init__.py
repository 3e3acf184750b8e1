"""Measurements that are run by hand. docs/performance.md has their methods and figures."""

import sys
from pathlib import Path

DESKHAND = str(Path(sys.executable).with_name("deskhand"))
