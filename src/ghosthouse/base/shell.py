"""Commands as a user types them: quoting a word for a hint, and splitting a line into words."""

import os
import re
import shlex
import sys

_IS_WINDOWS = sys.platform == "win32"
_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")


def shell_word(word: str | os.PathLike[str]) -> str:
    """Quote a word, if it needs it, so that the user's shell passes it on as it is.

    On Windows that is with double quotes, which both cmd and PowerShell understand.
    """
    text = os.fspath(word)
    if not _IS_WINDOWS:
        return shlex.quote(text)
    return text if _PLAIN_ON_WINDOWS.fullmatch(text) else f'"{text}"'


def split_command(line: str) -> list[str]:
    """Split a line as a POSIX shell would, but on Windows keep the backslashes of its paths.

    An unclosed quote raises `ValueError`.
    """
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if _IS_WINDOWS:
        words.escape = ""
    return list(words)
