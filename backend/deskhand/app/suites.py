"""Which business to evaluate, and with which cases."""

from collections.abc import Sequence
from pathlib import Path

from deskhand.app.site import DEFAULT_DEMO, Site, business_site, demo_site
from deskhand.app.trial_data import saved_cases
from deskhand.business import SETTINGS_FILE
from deskhand.business.environment import read_environment
from deskhand.evals.cases import Case
from deskhand.evals.fields import closest
from deskhand.evals.files import EVALS_FOLDER, SUFFIX, read_suite
from deskhand.kit.errors import SetupError

_MOST_PROBLEMS = 20


def locate(path: Path | None, demo: str | None, data: Path | None) -> tuple[Site, Path]:
    """The business, and where its cases are. `path` is its folder, or a file or folder in that."""
    if path and not path.exists():
        raise SetupError(f"{path} does not exist.")
    if demo and path and (path / SETTINGS_FILE).exists():
        raise SetupError("Give a FOLDER or --demo, not both.")
    if demo or path is None:
        site = demo_site(demo or DEFAULT_DEMO, data)
        return site, path or site.folder / EVALS_FOLDER
    above = (*path.parents, *path.absolute().parents)
    if (path / SETTINGS_FILE).exists():
        return business_site(path, data), path / EVALS_FOLDER
    if folder := next((each for each in above if (each / SETTINGS_FILE).exists()), None):
        return business_site(folder, data), path
    raise SetupError(
        f"{path} is not in a business's folder: there is no {SETTINGS_FILE} there or above it. "
        "To run cases that are kept elsewhere, give the folder, and --from."
    )


def cases_at(path: Path, site: Site, names: Sequence[str] = ()) -> list[Case]:
    """All of them, or those with these names. The console's count as being in `evals`.

    No case runs while any file is malformed."""
    suite = read_suite(path, site.folder)
    if path.exists() and suite.problems:
        left_off = len(suite.problems) - _MOST_PROBLEMS
        more = [f"and {left_off} more"] * (left_off > 0)
        raise SetupError("\n  ".join(["No case was run:", *suite.problems[:_MOST_PROBLEMS], *more]))
    if path == site.folder / EVALS_FOLDER:
        suite.cases += saved_cases(site, read_environment())
    if not suite.cases:
        raise SetupError(f"No cases were found in {path}. Their files' names end in {SUFFIX}.")
    known = {case.name for case in suite.cases}
    for name in (name for name in names if name not in known):
        hint = f' Did you mean "{meant}"?' if (meant := closest(name, known, 0.6)) else ""
        raise SetupError(f'There is no case called "{name}" in {path}.{hint}')
    return [case for case in suite.cases if not names or case.name in names]
