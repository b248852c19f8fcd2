"""Ants behind PettingZoo's parallel interface: each colony is an agent, in its own fog."""

import copy
import os
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils.seeding import np_random
from numpy.typing import NDArray

from ghosthouse.ants.game import Game, engine_of, settings_from, start_game
from ghosthouse.ants.maps.map import map_from
from ghosthouse.ants.maps.torus import DIRECTIONS, coords, marked
from ghosthouse.ants.replays.timeline import STAY, BoardState
from ghosthouse.ants.rules.ending import CUTOFFS, TURN_LIMIT
from ghosthouse.ants.view import Order, View
from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.envs import common, spaces
from ghosthouse.envs.options import RENDER_MODES, check_keywords, check_render_mode, reset_options
from ghosthouse.envs.zoo import (
    AgentsEnv,
    Infos,
    Observations,
    check_agents,
    checked_cycles,
    without_dummy,
)
from ghosthouse.render.ants.board import draw_position
from ghosthouse.render.ants.viewer import TURNS_PER_SECOND
from ghosthouse.render.art.palette import RGB

_SETTINGS = ["turns", "food", "view_radius2", "attack_radius2", "gather_radius2", "early_endings"]
_SIGHTINGS = ("my_ants", "enemy_ants", "my_hills", "enemy_hills", "food")
_CHANNELS = len(("water", "visible", *_SIGHTINGS))

State = tuple[Game, list[str], np.random.Generator]


def ants_parallel_env(**keywords: Any) -> "AntsEnv":
    """Make the Ants environment. Agents (`player_0` and so on) give a move for each square."""
    return AntsEnv(**keywords)


class AntsEnv(AgentsEnv):
    def __init__(
        self,
        map: str | os.PathLike[str] = "warren",
        scenario: bool = False,
        max_cycles: int | None = None,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        check_keywords(settings, [*_SETTINGS, "map", "scenario", "max_cycles", "render_mode"])
        self._map, self._scenario, self._settings = map_from(map), scenario, settings
        self._game = self._new_game(0)  # Whatever is wrong with the keywords shows now.
        self.metadata = {"name": "ghosthouse_ants_v0", "render_modes": RENDER_MODES}
        self.metadata["render_fps"] = TURNS_PER_SECOND
        self.render_mode = check_render_mode(render_mode)
        self.max_cycles = checked_cycles(max_cycles)
        self._renderer, self._has_started = common.Renderer(render_mode, TURNS_PER_SECOND), False
        self.possible_agents = agents = [f"player_{seat}" for seat in range(self._map.players)]
        self.agents, shape = [], self._map.shape
        self.observation_spaces = {a: Box(0, 1, (_CHANNELS, *shape), np.uint8) for a in agents}
        self.action_spaces = {agent: Box(0, STAY, shape, np.int64) for agent in agents}
        self.np_random, _ = np_random()

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[Observations, Infos]:
        options = reset_options(without_dummy(options), *_SETTINGS)
        settings_from(**options)  # A mistake must not use up a random number.
        if (seed := common.checked_seed(seed)) is not None:
            self.np_random, _ = np_random(seed)
        self._game = self._new_game(common.drawn_seed(self.np_random), **options)
        self.agents, self._has_started = list(self.possible_agents), True
        return self._shown(self.agents)

    def step(self, actions: dict[str, Any]) -> tuple[Any, Any, Any, Any, Any]:
        """Play a turn. Squares without the agent's ants are ignored, and so are blocked moves."""
        common.require_reset(bool(self.agents))
        check_agents(actions, self.possible_agents)
        game, before, players = self._game, self._game.scores, self._players(self.agents)
        moves = {
            player: spaces.checked_actions(actions[agent], self._map.shape)
            for agent, player in players.items()
            if agent in actions
        }
        orders: list[list[Order]] = [[] for _ in self.possible_agents]
        for row, col, owner in game.ants:
            if owner in moves and (way := moves[owner][row, col]) != STAY:
                orders[owner].append(Order(row, col, DIRECTIONS[way]))
        game.step(orders)
        is_out_of_time = game.cutoff == CUTOFFS[TURN_LIMIT]
        is_decided, is_truncated = game.over and not is_out_of_time, is_out_of_time
        is_truncated |= game.turn >= checked_cycles(self.max_cycles)
        alive, scores = game.alive, game.scores
        terminations = {agent: is_decided or not alive[seat] for agent, seat in players.items()}
        rewards = {agent: float(scores[seat] - before[seat]) for agent, seat in players.items()}
        self.agents = [agent for agent in players if not (terminations[agent] or is_truncated)]
        observations, infos = self._shown(list(players))
        return observations, rewards, terminations, dict.fromkeys(players, is_truncated), infos

    def render(self) -> Any:
        """The whole board, with no fog."""
        game = self.game
        if self.render_mode in (None, "ansi"):
            return self.render_mode and str(game)
        where = engine_of(game).coords
        ants, razed = where("ants"), coords([], 3)
        ways = np.full(len(ants), STAY)
        state = BoardState(ants, ways, where("dead"), where("food"), where("hills"), razed)
        pixels = draw_position(game.water, state)
        if self.render_mode == "rgb_array":
            return RGB[pixels]
        self._renderer.show(pixels)
        return None

    @property
    def game(self) -> Game:
        """A copy of the game as it stands. `game.view(player)` is what a bot is shown."""
        common.require_reset(self._has_started)
        return self._game.copy()

    def get_state(self) -> State:
        """The game, the agents that are left, and every source of chance."""
        return self.game, list(self.agents), copy.deepcopy(self.np_random)

    def set_state(self, state: State) -> tuple[Observations, Infos]:
        """Go back to a state of an environment on the same map, and return what it shows."""
        match state:
            case (Game() as game, list(), np.random.Generator()) if (
                game.players == self._map.players and np.array_equal(game.water, self._map.water)
            ):
                self._game, self.agents, self.np_random = copy.deepcopy(state)
                self._has_started = True
                return self._shown(self.agents)
        raise GhosthouseError(
            f"set_state takes what get_state gave on this map, not {quoted(state)}."
        )

    def _new_game(self, seed: int, **changes: Any) -> Game:
        settings = settings_from(seed=seed, **self._settings | changes)
        return start_game(self._map, settings, self._scenario)

    def _players(self, agents: list[str]) -> dict[str, int]:
        return {agent: self.possible_agents.index(agent) for agent in agents}

    def _shown(self, agents: list[str]) -> tuple[Observations, Infos]:
        if self.render_mode == "human":
            self.render()
        views = {agent: self._game.view(player) for agent, player in self._players(agents).items()}
        turn = self._game.turn
        infos = {agent: {"ants": len(view.my_ants), "turn": turn} for agent, view in views.items()}
        return {agent: _channels(view) for agent, view in views.items()}, infos


def _channels(view: View) -> NDArray[np.uint8]:
    things = (marked(coords(getattr(view, name), 2), (view.rows, view.cols)) for name in _SIGHTINGS)
    return np.array([view.water, view.visible, *things], np.uint8)
