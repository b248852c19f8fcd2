"""What a bot has written about itself, kept up to a limit."""

MAX_LOG_BYTES = 64_000


class Log:
    """Past the limit the middle goes: the start shows how it began, and the end why it died."""

    def __init__(self) -> None:
        self._kept = bytearray()
        self._dropped_bytes = 0

    def add(self, text: bytes) -> None:
        self._kept += text
        if (surplus := len(self._kept) - MAX_LOG_BYTES) > 0:
            del self._kept[MAX_LOG_BYTES // 2 : MAX_LOG_BYTES // 2 + surplus]
            self._dropped_bytes += surplus

    def __str__(self) -> str:
        gap = f"\n[{self._dropped_bytes:,} bytes left out]\n" if self._dropped_bytes else ""
        start, end = self._kept[: MAX_LOG_BYTES // 2], self._kept[MAX_LOG_BYTES // 2 :]
        return (start + gap.encode() + end).decode(errors="replace")
