"""Versioned JSON files: how replays, scores and settings are kept."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.files import DamagedFileError, read_text
from ghosthouse.base.outputs import FileKind, replacing
from ghosthouse.base.wording import complaint

Content = TypeVar("Content", bound=msgspec.Struct)

_PREFIX = "ghosthouse-"


class NewerVersionError(GhosthouseError):
    """Raised for a file that a later release wrote. The file itself may be sound."""


@dataclass(frozen=True)
class _JsonKind(FileKind):
    key: str
    value: str
    max_bytes: int

    def fits(self, path: Path) -> bool:
        """Go by the heading, and else parse the file, as other programs put fields in any order."""
        with suppress(DamagedFileError, msgspec.DecodeError, RecursionError):
            return super().fits(path) or _fields(path, self.max_bytes).get(self.key) == self.value
        return False


def json_kind(name: str, key: str, value: str, max_bytes: int) -> FileKind:
    """Describe the kind of file that is a JSON object in which `key` has that `value`."""
    heading = rf'(\xef\xbb\xbf)?\s*\{{\s*"{key}"\s*:\s*"{value}"'.encode()
    return _JsonKind(name, heading, key, value, max_bytes)


def _fields(path: Path, max_bytes: int) -> dict[str, Any]:
    return msgspec.json.decode(read_text(path, max_bytes), type=dict[str, Any])


@dataclass(frozen=True)
class Format(Generic[Content]):
    """A kind of file: a JSON object with `format`, `version` and the fields of `content`."""

    name: str
    version: int
    content: type[Content]
    max_bytes: int
    noun: str = ""
    """What messages call such a file, if its name won't do."""

    @property
    def kind(self) -> FileKind:
        """What saving a file of this format may replace."""
        noun = self.noun or f"a {self.name} file"
        return json_kind(noun, "format", _PREFIX + self.name, self.max_bytes)

    def load(self, path: Path) -> Content:
        """Read and check a file of this kind."""
        try:
            fields = _fields(path, self.max_bytes)
            self._check_heading(path, fields.pop("format", None), fields.pop("version", None))
            return msgspec.convert(fields, self.content)
        except (msgspec.DecodeError, RecursionError) as error:
            raise self.damaged(path, complaint(error)) from None

    def encode(self, content: Content) -> bytes:
        """Make the text of a file that holds `content`."""
        heading = {"format": _PREFIX + self.name, "version": self.version}
        return msgspec.json.format(msgspec.json.encode(heading | msgspec.to_builtins(content)))

    def save(self, path: Path, content: Content) -> None:
        """Write a file of this kind, atomically."""
        with replacing(path, self.kind) as stream:
            stream.write(self.encode(content) + b"\n")

    def damaged(self, path: Path, cause: str) -> DamagedFileError:
        """Make the error for a file that can't be used."""
        return DamagedFileError(
            f"{path} is not an intact {self.name} file: {cause.rstrip('.')}. "
            "Use a copy that has not been cut short or edited."
        )

    def _check_heading(self, path: Path, kind: object, version: object) -> None:
        if kind != (own := _PREFIX + self.name):
            if isinstance(kind, str) and re.fullmatch(rf"{_PREFIX}[a-z-]{{1,30}}", kind):
                raise DamagedFileError(
                    f'{path} is not {self.kind.name}: its "format" is {kind}. Choose another file.'
                )
            raise self.damaged(path, f'its "format" is not "{own}"')
        if type(version) is not int or version < 1:
            raise self.damaged(path, 'its "version" is not a number from 1 up')
        if version > self.version:
            raise NewerVersionError(
                f"{path} comes from a newer Ghosthouse: it is a version {version} {self.name} "
                f"file, and this release reads up to version {self.version}. Upgrade to open it."
            )
