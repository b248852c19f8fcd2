"""Versioned JSON files: how replays, scores and settings are kept."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.files import DamagedFileError, read_text, replacing

Content = TypeVar("Content", bound=msgspec.Struct)

_HEADING_BYTES = 100


class NewerVersionError(GhosthouseError):
    """Raised for a file that a later release wrote. The file itself may be sound."""


@dataclass(frozen=True)
class Format(Generic[Content]):
    """A kind of file: a JSON object with `format`, `version` and the fields of `content`."""

    name: str
    version: int
    content: type[Content]
    max_bytes: int

    def load(self, path: Path) -> Content:
        """Read and check a file of this kind."""
        text = read_text(path, self.max_bytes)
        try:
            fields = msgspec.json.decode(text, type=dict[str, Any])
            self._check_heading(path, fields.pop("format", None), fields.pop("version", None))
            return msgspec.convert(fields, self.content)
        except (msgspec.DecodeError, RecursionError) as error:
            raise self.damaged(path, str(error)) from None

    def claims(self, path: Path) -> bool:
        """Whether a file begins as one of this kind does."""
        with suppress(OSError), path.open("rb") as stream:
            return f'"ghosthouse-{self.name}"'.encode() in stream.read(_HEADING_BYTES)
        return False

    def encode(self, content: Content) -> bytes:
        """Make the text of a file that holds `content`."""
        heading = {"format": f"ghosthouse-{self.name}", "version": self.version}
        return msgspec.json.format(msgspec.json.encode(heading | msgspec.to_builtins(content)))

    def save(self, path: Path, content: Content) -> None:
        """Write a file of this kind, atomically."""
        with replacing(path) as stream:
            stream.write(self.encode(content) + b"\n")

    def damaged(self, path: Path, cause: str) -> DamagedFileError:
        """Make the error for a file that can't be used."""
        return DamagedFileError(
            f"{path} is not an intact {self.name} file: {cause.rstrip('.')}. "
            "Use a copy that has not been cut short or edited."
        )

    def _check_heading(self, path: Path, kind: object, version: object) -> None:
        if kind != f"ghosthouse-{self.name}":
            raise self.damaged(path, f'its "format" is not "ghosthouse-{self.name}"')
        if type(version) is not int or version < 1:
            raise self.damaged(path, 'its "version" is not a number from 1 up')
        if version > self.version:
            raise NewerVersionError(
                f"{path} comes from a newer Ghosthouse: it is a version {version} {self.name} "
                f"file, and this release reads up to version {self.version}. Upgrade to open it."
            )
