"""Libraries that only some users install."""

from importlib.util import find_spec

from ghosthouse.core.errors import GhosthouseError


class MissingExtraError(GhosthouseError, ImportError):
    """The message has the command that installs it."""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise MissingExtraError(
            f"{purpose} needs the {extra} extra. "
            f'In the Ghosthouse folder, run: pip install ".[{extra}]"'
        )
