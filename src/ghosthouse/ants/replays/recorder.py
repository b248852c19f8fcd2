"""Recording a game as it is played, as the lifetimes of its ants, food and hills."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import msgspec

from ghosthouse.ants.game import Game, engine_of
from ghosthouse.ants.maps.map import Map
from ghosthouse.ants.maps.torus import DIRECTIONS
from ghosthouse.ants.replays.replay import (
    REVISION,
    STAYED,
    AntLife,
    FoodLife,
    HillLife,
    Replay,
    ReplayData,
    ReplayMap,
    ranks_of,
    value_at,
)
from ghosthouse.ants.rules.squares import col_of, row_of
from ghosthouse.ants.rules.state import NEWBORN, NOBODY

_MOVES = (DIRECTIONS + STAYED).encode()


@dataclass
class _Life:
    square: int
    born: int
    owner: Any = None
    end: int | None = None
    moves: bytearray = field(default_factory=bytearray)


class Recorder:
    """Builds a replay. Create it before the first turn, and call it after every turn."""

    def __init__(self, game: Game, names: list[str]) -> None:
        self._game, self._engine, self._names = game, engine_of(game), names
        self._ants: list[_Life] = []
        self._food: list[_Life] = []
        self._ant_at: dict[int, _Life] = {}
        self._food_at: dict[int, _Life] = {}
        self._razed_in: dict[tuple[int, int, int], int] = {}
        self._scores = [[colony.score] for colony in self._engine.colonies]
        self._hives = [[hive] for hive in game.hives]
        self._follow_things()

    def __call__(self, game: Game) -> None:
        self._follow_things()
        for player, is_alive in enumerate(game.alive):
            colony = self._engine.colonies[player]
            _extend(self._scores[player], game.turn, colony.score, is_alive)
            _extend(self._hives[player], game.turn, colony.hive, is_alive)

    def replay(self) -> Replay:
        game = self._game
        return Replay(
            playernames=self._names,
            status=game.status,
            playerturns=self._engine.per_player("last_turn"),
            score=game.scores,
            rank=ranks_of(game.scores),
            game_length=game.turn,
            replaydata=self._replay_data(),
        )

    def _follow_things(self) -> None:
        self._follow_ants()
        self._follow_food()
        if len(self._razed_in) + len(self._game.hills) < len(self._engine.map.hills):
            for hill in set(self._engine.map.hills) - set(self._game.hills):
                self._razed_in.setdefault(hill, self._game.turn)

    def _follow_ants(self) -> None:
        game, before, self._ant_at = self._game, self._ant_at, {}
        for origin, way in self._engine.records("dead")[["origin", "way"]].tolist():
            before[origin].moves.append(_MOVES[way])
            before[origin].end = game.turn
        living = self._engine.records("ants")[["square", "origin", "owner", "way"]]
        for square, origin, owner, way in living.tolist():
            if origin == NEWBORN:
                self._ants.append(_Life(square, game.turn, owner))
                self._ant_at[square] = self._ants[-1]
            else:
                before[origin].moves.append(_MOVES[way])
                self._ant_at[square] = before[origin]

    def _follow_food(self) -> None:
        for square, gatherer in self._engine.records("meals").tolist():
            eaten = self._food_at.pop(square)
            eaten.end, eaten.owner = self._game.turn, None if gatherer == NOBODY else gatherer
        for square in self._engine.records("food").tolist():
            if square not in self._food_at:
                self._food.append(_Life(square, self._game.turn))
                self._food_at[square] = self._food[-1]

    def _replay_data(self) -> ReplayData:
        game, settings, never = self._game, self._engine.settings, self._game.turn + 1

        def span(life: _Life) -> tuple[int, int, int, int]:
            return row_of(life.square), col_of(life.square), life.born, life.end or never

        ants_map, supply = self._engine.map, self._engine.supply
        winning_turn, ranking_turn = self._last_changes()
        return ReplayData(
            revision=REVISION,  # type: ignore[arg-type]
            players=game.players,
            turns=settings.turns,
            loadtime=settings.load_ms,
            turntime=settings.turn_ms,
            viewradius2=settings.view_radius2,
            attackradius2=settings.attack_radius2,
            spawnradius2=settings.gather_radius2,
            engine_seed=settings.seed,
            player_seed=settings.player_seed,
            food_rate=supply.rate,
            food_turn=supply.turn,
            food_start=supply.start,
            map=ReplayMap(*ants_map.shape, Map(game.players, game.water, [], [], []).rows()),
            ants=[AntLife(*span(ant), ant.owner, ant.moves.decode()) for ant in self._ants],
            food=[FoodLife(*span(food), food.owner) for food in self._food],
            hills=[HillLife(*hill, self._razed_in.get(hill, never)) for hill in ants_map.hills],
            scores=self._scores,
            hive_history=self._hives,
            bonus=self._engine.per_player("bonus"),
            cutoff=game.cutoff,
            winning_turn=winning_turn,
            ranking_turn=ranking_turn,
            early_endings=settings.early_endings and msgspec.UNSET,
        )

    def _last_changes(self) -> tuple[int, int]:
        """The last turn on which the leaders changed, and the last on which any rank did."""
        game = self._game
        standings = [
            (turn, ranks_of([value_at(scores, turn) for scores in self._scores]))
            for turn in range(1, game.turn + 1)
        ] + [(game.turn, ranks_of(game.scores))]
        winning_turn = ranking_turn = standings[0][0]
        for (_, before), (turn, ranks) in pairwise(standings):
            if ranks != before:
                ranking_turn = turn
            if [rank == 0 for rank in ranks] != [rank == 0 for rank in before]:
                winning_turn = turn
        return winning_turn, ranking_turn


def _extend(history: list[int], turn: int, value: int, is_alive: bool) -> None:
    """Add a turn's value to a history. A player that is out gets one only if it has changed."""
    if is_alive or value != history[-1]:
        history += [history[-1]] * (turn - len(history)) + [value]
