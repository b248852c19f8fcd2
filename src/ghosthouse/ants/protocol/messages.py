"""The contest's protocol: the lines that pass between the engine and a bot."""

import operator
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ghosthouse.ants.maps.torus import Coords, coords, marked
from ghosthouse.ants.settings import MAX_PLAYERS, Setup
from ghosthouse.ants.view import Sighting, View
from ghosthouse.base.errors import GhosthouseError, quoted

READY, GO, END, TURN = "ready", "go", "end", "turn"

_SETUP_KEYS = (
    "loadtime",
    "turntime",
    "rows",
    "cols",
    "turns",
    "viewradius2",
    "attackradius2",
    "spawnradius2",
    "player_seed",
)
_WIDTHS = {"w": 2, "h": 3, "a": 3, "f": 2, "d": 3}
"""The key of each part of a `Sighting`, and how many numbers follow it."""


def setup_message(setup: Setup) -> str:
    lines = (f"{key} {value}\n" for key, value in zip(_SETUP_KEYS, setup, strict=True))
    return f"{TURN} 0\n{''.join(lines)}{READY}\n"


def turn_message(view: View) -> str:
    return f"{TURN} {view.turn}\n{_sighting_lines(view._sighting)}{GO}\n"


def end_message(view: View, met: Sequence[int], results: dict[str, Sequence[object]]) -> str:
    """Each list of results is put in the viewer's order, with None for the players not met."""
    players = len(results["score"])
    lines = [END, f"players {players}"]
    for key, values in results.items():
        known = [str(values[player]) for player in met]
        lines.append(" ".join([key, *known, *["None"] * (players - len(met))]))
    return "\n".join([*lines, f"{_sighting_lines(view._sighting)}{GO}\n"])


def _sighting_lines(sighting: Sighting) -> str:
    return "".join(
        f"{key}{' %d' * width}\n" * len(things) % tuple(things.ravel().tolist())
        for (key, width), things in zip(_WIDTHS.items(), sighting, strict=True)
    )


class Listener:
    """A bot's end of the protocol. Unknown lines are skipped, as the starter kits skip them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = (line.lower().split() for line in lines if not line.isspace())

    def setup(self) -> Setup | None:
        """Wait for the setup. None if the input ends first."""
        message = self._message(READY)
        if message is None:
            return None
        given = {words[0]: words for words in [["player_seed", "0"], *message]}
        for key in _SETUP_KEYS:
            if key not in given:
                raise GhosthouseError(f'The engine sent no "{key}" before "{READY}".')
        return Setup(*(_numbers(given[key], 1)[0] for key in _SETUP_KEYS)).checked()

    def views(self, setup: Setup) -> Iterator[View]:
        """Wait for each turn, until the end of the game or of the input."""
        water, turn = np.zeros(setup.shape, bool), 0
        while (message := self._message(GO)) is not None and [END] not in message:
            numbered = [words for words in message if words[0] == TURN]
            turn = _numbers(numbered[0], 1)[0] if numbered else turn + 1
            sighting = Sighting(*(_things(message, key, setup) for key in _WIDTHS))
            water = water | marked(sighting.water, setup.shape)
            yield View(setup, turn, sighting, water.copy())

    def _message(self, last_word: str) -> list[list[str]] | None:
        message: list[list[str]] = []
        for words in self._lines:
            if words == [last_word]:
                return message
            message.append(words)
        return None


def _things(message: list[list[str]], key: str, setup: Setup) -> Coords:
    limits = (*setup.shape, MAX_PLAYERS)[: _WIDTHS[key]]
    things = [_numbers(words, len(limits)) for words in message if words[0] == key]
    for thing in things:
        if min(thing) < 0 or any(map(operator.ge, thing, limits)):
            raise GhosthouseError(f"The engine sent {key} {quoted(thing)}, which is off the board.")
    return coords(things, len(limits))


def _numbers(words: list[str], count: int) -> list[int]:
    try:
        if len(words) > count:
            return [int(word) for word in words[1 : count + 1]]
    except ValueError:
        pass
    raise GhosthouseError(
        f"The engine sent {quoted(' '.join(words))}, where {count} whole numbers should follow."
    )
