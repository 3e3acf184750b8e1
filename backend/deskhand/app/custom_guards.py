"""Loads the guards that `deskhand.toml` names."""

import inspect
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from deskhand.app.site import Site
from deskhand.business.settings import SETTINGS_FILE
from deskhand.guardrails.custom import Guard
from deskhand.kit.errors import SetupError


def custom_guards(site: Site) -> list[Guard]:
    return [_load(reference, site.folder) for reference in site.business.guards.custom]


def _load(reference: str, folder: Path) -> Guard:
    source, _, name = reference.rpartition(":")
    if not source or not name:
        raise _problem(reference, 'write "file.py:function" or "module:function"')
    try:
        module = _run_file(folder / source) if source.endswith(".py") else import_module(source)
    except Exception as error:
        cause = f"{source} cannot be loaded ({type(error).__name__}: {error})"
        raise _problem(reference, cause) from error
    found = getattr(module, name, None)
    if found is None:
        raise _problem(reference, f"{source} has nothing called {name}")
    if not isinstance(found, Guard):
        raise _problem(reference, f'put @guard("input") or @guard("output") above {name}')
    if inspect.iscoroutinefunction(found.check):
        raise _problem(reference, "a guard cannot be async")
    return found


@cache
def _run_file(path: Path) -> ModuleType:
    """Once, whichever guards it holds. An import would leave bytecode in the business's folder."""
    module = ModuleType(f"deskhand_guards_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _problem(reference: str, cause: str) -> SetupError:
    return SetupError(f'{SETTINGS_FILE}: guards.custom: "{reference}": {cause}.')
