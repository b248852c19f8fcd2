"""Replays in the contest's JSON: their shape, and reading and writing them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from ghosthouse.ants import settings
from ghosthouse.ants.maps.map import water_in
from ghosthouse.ants.rules.position import Players, Score, Turn, check_on_land, check_players
from ghosthouse.base.documents import json_kind
from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.files import MEGABYTE, DamagedFileError, read_text
from ghosthouse.base.outputs import replacing
from ghosthouse.base.wording import complaint

REVISION = 3
MAX_FILE_BYTES = 100 * MEGABYTE
STAYED = "-"
ANTS_REPLAY = json_kind("a replay of Ants", "challenge", "ants", MAX_FILE_BYTES)

End = Annotated[int, msgspec.Meta(ge=0, le=settings.MAX_TURNS + 1)]
"""The turn on which a thing was removed, or one past the last."""
History = Annotated[list[Score], msgspec.Meta(min_length=1)]
"""A value for each turn from 0. It may stop early, and then its last value holds."""
ViewRadius = Annotated[int, msgspec.Meta(ge=1, le=settings.MAX_VIEW_RADIUS2)]
Reach = Annotated[int, msgspec.Meta(ge=0, le=settings.MAX_REACH_RADIUS2)]

_ANTS_ONLY_KEYS = re.compile(rb'"(replaydata|replayformat|challenge)"\s*:')


class AntLife(msgspec.Struct, array_like=True):
    """One ant, with a move for each turn after its birth, the fatal one included."""

    row: int
    col: int
    born: Turn
    end: End
    owner: int
    moves: Annotated[str, msgspec.Meta(pattern=r"^[nesw-]*\Z")]


class FoodLife(msgspec.Struct, array_like=True, omit_defaults=True):
    row: int
    col: int
    born: Turn
    end: End
    gatherer: int | None = None


class HillLife(msgspec.Struct, array_like=True):
    row: int
    col: int
    owner: int
    end: End


class ReplayMap(msgspec.Struct):
    """A replay's map. Only its water is reliable."""

    rows: int
    cols: int
    data: list[str]


class ReplayData(msgspec.Struct, kw_only=True):
    """A game's settings and history, under the contest's key `replaydata`."""

    revision: Literal[3]
    players: Players
    turns: int = settings.TURNS
    loadtime: int = settings.LOAD_MS
    turntime: int = settings.TURN_MS
    viewradius2: ViewRadius = settings.VIEW_RADIUS2
    attackradius2: Reach = settings.ATTACK_RADIUS2
    spawnradius2: Reach = settings.GATHER_RADIUS2
    engine_seed: int = 0
    player_seed: int = 0
    food_rate: int = 0
    food_turn: int = 0
    food_start: int = 0
    map: ReplayMap
    ants: list[AntLife]
    food: list[FoodLife]
    hills: Annotated[list[HillLife], msgspec.Meta(max_length=settings.MAX_HILLS)]
    scores: list[History]
    hive_history: list[History]
    bonus: list[Score] = []
    cutoff: str | None = None
    winning_turn: int | None = None
    ranking_turn: int | None = None
    early_endings: bool | msgspec.UnsetType = msgspec.UNSET
    """Ours, and written only if it is false."""


class Replay(msgspec.Struct, kw_only=True):
    challenge: Literal["ants"] = "ants"
    replayformat: Literal["json"] = "json"
    game_id: int | str = 0
    location: str = "localhost"
    playernames: list[str] = []
    status: list[str] = []
    playerturns: list[int] = []
    score: list[Score] = []
    rank: list[int] = []
    game_length: Turn | None = None
    replaydata: ReplayData

    @property
    def last_turn(self) -> int:
        if self.game_length is not None:
            return self.game_length
        return min(max(map(len, self.replaydata.scores)) - 1, settings.MAX_TURNS)

    @property
    def names(self) -> list[str]:
        return self.playernames or [f"player {seat}" for seat in range(self.replaydata.players)]


class _Revision(msgspec.Struct):
    revision: int = REVISION


class _Heading(msgspec.Struct):
    """What says whether the rest of a file can be read as a `Replay`."""

    challenge: str = "ants"
    replayformat: str = "json"
    replaydata: _Revision | str = ""


def ranks_of(scores: Sequence[int]) -> list[int]:
    """Rank scores from 0. Players that tie share the better rank."""
    return [sum(other > score for other in scores) for score in scores]


def value_at(history: Sequence[int], turn: int) -> int:
    return history[min(turn, len(history) - 1)]


def is_ants_replay(path: Path) -> bool:
    """Whether a file looks like an Ants replay, by keys that no other format has."""
    with suppress(OSError), path.open("rb") as stream:
        return bool(_ANTS_ONLY_KEYS.search(stream.read(MAX_FILE_BYTES)))
    return False


def save_replay(path: Path, replay: Replay) -> None:
    with replacing(path, ANTS_REPLAY) as stream:
        stream.write(msgspec.json.encode(replay) + b"\n")


def load_replay(path: Path) -> Replay:
    """Read a replay from any engine, and check that it can be shown."""
    text = read_text(path, MAX_FILE_BYTES)
    try:
        _check_heading(path, msgspec.json.decode(text, type=_Heading))
        replay = msgspec.json.decode(text, type=Replay)
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damaged(path, complaint(error)) from None
    try:
        _check(replay)
    except GhosthouseError as error:
        raise _damaged(path, str(error)) from None
    return replay


def _damaged(path: Path, cause: str) -> DamagedFileError:
    return DamagedFileError(
        f"{path} is not an intact Ants replay: {cause}. "
        "Use a copy that has not been cut short or edited."
    )


def _check_heading(path: Path, heading: _Heading) -> None:
    """Refuse a replay that may well be sound, but is of a kind that we can't show."""
    data = heading.replaydata
    if heading.challenge != "ants":
        kind = f"a replay of the game {quoted(heading.challenge)}"
    elif heading.replayformat != "json":
        kind = f"an Ants replay in the format {quoted(heading.replayformat)}"
    elif isinstance(data, _Revision) and data.revision != REVISION:
        era = ", from before the game had hills" if data.revision < REVISION else ""
        kind = f"an Ants replay of revision {quoted(data.revision)}{era}"
    else:
        return
    raise GhosthouseError(
        f"{path} is {kind}. Ghosthouse reads only the JSON replays of revision {REVISION}, "
        "which have the rules that the Ants contest was played by."
    )


def _check(replay: Replay) -> None:
    data, water = replay.replaydata, water_in(replay.replaydata.map.data)
    if water.shape != (data.map.rows, data.map.cols):
        raise GhosthouseError("its map does not have the size that it declares")
    for name in ("ants", "food", "hills"):
        check_on_land(name, ((life.row, life.col) for life in getattr(data, name)), water)
    check_players("ants", (ant.owner for ant in data.ants), data.players)
    check_players("hills", (hill.owner for hill in data.hills), data.players)
    optional: list[Sequence[object]]
    optional = [data.bonus, replay.playernames, replay.status, replay.playerturns, replay.score]
    per_player = [data.scores, data.hive_history, *filter(None, optional)]
    if any(len(each) != data.players for each in per_player):
        raise GhosthouseError("one of its lists does not have an item for each player")
    last_turn = replay.last_turn
    for ant in data.ants:
        if ant.end <= ant.born or len(ant.moves) != min(ant.end, last_turn) - ant.born:
            raise GhosthouseError(
                f"the ant born at row {ant.row}, column {ant.col} in turn {ant.born} does not "
                "have one move for each turn of its life"
            )
