"""Any number of games with the same options, and the arrays that the compiled step fills.

A single environment is a batch of one, which is why it equals a row of the vector environment.
"""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghosthouse.base.errors import GhosthouseError, quoted
from ghosthouse.base.geometry import NO_MOVE
from ghosthouse.bots.built_in import BuiltIn
from ghosthouse.bots.catalogue import ENDLESS_TEAM, Side
from ghosthouse.bots.common.workspace import Route, Workspace
from ghosthouse.envs import records, spaces
from ghosthouse.envs.maze_tables import tables_of
from ghosthouse.envs.options import OBS_TYPES, Options, other_side
from ghosthouse.envs.records import Config, Episode, MazeLinks, Report
from ghosthouse.envs.stepping import MAZE, RESET, SHOW, STEP, advance_games, seed_for
from ghosthouse.envs.threads import Threads
from ghosthouse.game.game import Game, engine_of
from ghosthouse.game.starting import new_game
from ghosthouse.jit import RecordArray, link, new_records, view
from ghosthouse.jit.rng import WORD_MASK
from ghosthouse.match.series import core_count
from ghosthouse.maze.maze import Maze
from ghosthouse.rules.common import MAX_GHOSTS, MOVE_COLUMNS
from ghosthouse.rules.settings import Settings

NO_STEP_LIMIT = 2**62
_KEPT_MAZES = 256


@dataclass(frozen=True)
class Snapshot:
    """All that a batch needs to go on exactly. It is only for `set_state`, and can be pickled."""

    options: Options
    maze_seeds: tuple[int, ...] = field(repr=False)
    arrays: tuple[bytes, ...] = field(repr=False)
    generator: dict[str, Any] = field(repr=False, default_factory=dict)


class Batch:
    """Games that are stepped together: write `actions`, call `step`, and read the arrays."""

    def __init__(
        self, options: Options, size: int, threads: int = 1, max_steps: int = NO_STEP_LIMIT
    ):
        self.options, self.size = options, size
        self._init_arguments = (options, size, threads, max_steps)
        self.has_started = False
        maze = options.maze
        self._has_own_mazes = isinstance(maze, range)
        if isinstance(maze, range):
            maze = _generated(options.settings, maze[0]).maze
        self._first_maze, self.opening = maze, new_game(options.settings, maze)
        self._bot = _opponent(options, self.opening)
        self.observation_space = spaces.observation_space(options, self.opening)
        self._allocate(max_steps)
        self._start_threads(min(threads, size, core_count()))
        if not self._has_own_mazes:
            self._link_mazes(0, self.opening)

    def seed(self, index: int, seed: int) -> None:
        """Start a game's run of episodes afresh."""
        digest = hashlib.blake2s(str(seed).encode(), digest_size=4).digest()
        self._streams[index], self._numbers[index] = int.from_bytes(digest, "little"), 0

    def reset(
        self, chosen: NDArray[np.bool_] | slice = slice(None), settings: Settings | None = None
    ) -> None:
        """Start the next episode of some games, with other settings for this once if given."""
        waiting = self.is_done.copy()
        self.is_done[:] = False
        self.is_done[chosen] = True
        waiting[chosen], self.has_started = False, True
        with self._opening_as(settings) if settings else nullcontext():
            self._run(RESET)
        self.is_done[:] = waiting

    def step(self) -> int:
        """Play `actions`, and return how many episodes ended. One that had ended starts again."""
        return self._run(STEP)

    def limit_steps(self, steps: int) -> None:
        self._configs["max_steps"] = steps

    def game(self, index: int) -> Game:
        """Copy one game as it stands."""
        game = self._linked[index if self._has_own_mazes else 0][0].copy()
        engine_of(game).records[0] = self._states[index]
        return game

    def snapshot(self) -> Snapshot:
        arrays = tuple(array.tobytes() for array in self._saved_arrays())
        return Snapshot(self.options, tuple(self._maze_seeds), arrays)

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise GhosthouseError(f"set_state takes what get_state gave, not {quoted(snapshot)}.")
        sizes = [len(saved) for saved in snapshot.arrays[:-1]]
        own_sizes = [array.nbytes for array in self._saved_arrays()[:-1]]
        if snapshot.options != self.options or sizes != own_sizes:
            raise GhosthouseError("That state is of an environment with other keywords.")
        for index, seed in enumerate(snapshot.maze_seeds):
            self._set_maze(index, seed)
        for array, saved in zip(self._saved_arrays(), snapshot.arrays, strict=True):
            array[...] = np.frombuffer(saved, array.dtype).reshape(array.shape)
        self.has_started = True
        self._run(SHOW)

    def close(self) -> None:
        self._threads.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Batch, self._init_arguments, [self.snapshot()] if self.has_started else None

    def __setstate__(self, state: list[Snapshot]) -> None:
        self.restore(state[0])

    @contextmanager
    def _opening_as(self, settings: Settings) -> Iterator[None]:
        """For a while, change the state that the compiled step starts each episode from."""
        opening = engine_of(self.opening).records
        usual, opening[:] = opening.copy(), engine_of(new_game(settings, self._first_maze)).records
        try:
            yield
        finally:
            opening[:] = usual

    def _allocate(self, max_steps: int) -> None:
        size, space = self.size, self.observation_space
        self._configs = self._new_configs(max_steps)
        self._maze_links = new_records(MazeLinks, size if self._has_own_mazes else 1)
        self._linked: dict[int, tuple[Game, RecordArray]] = {}
        self._maze_seeds = [-1] * (size if self._has_own_mazes else 0)
        self._states = new_records(engine_of(self.opening).code.state_type, size)
        self._episodes = new_records(Episode, size)
        self._streams, self._numbers = self._episodes["stream"], self._episodes["number"]
        self.is_done = self._episodes["is_done"]
        planners = MAX_GHOSTS if self.options.opponent == ENDLESS_TEAM else 0
        self._routes = new_records(Route, size * planners).reshape(size, planners)
        self.actions = np.full((size, MOVE_COLUMNS), NO_MOVE, np.uint8)
        self.observations = np.zeros((size, *space.shape), space.dtype)
        self.rewards = np.zeros(size)
        self.terminations, self.truncations = np.zeros(size, bool), np.zeros(size, bool)
        self.reports = new_records(Report, size)

    def _new_configs(self, max_steps: int) -> RecordArray:
        configs, options, game = new_records(Config), self.options, self.opening
        config = view(Config, configs)
        config.obs_type = OBS_TYPES.index(options.obs_type)
        frameskip = options.frameskip
        config.frameskip = frameskip if isinstance(frameskip, int) else records.UNTIL_DECISION
        config.sticky_below = int(options.repeat_action_probability * (WORD_MASK + 1))
        config.ends_with_life = options.terminal_on_life_loss
        config.max_frames, config.max_steps = options.max_frames, max_steps
        config.pacman_learns = options.side != Side.GHOSTS
        config.ghosts_learn = options.side != Side.PACMAN
        config.has_changing_maze = spaces.has_changing_maze(options)
        config.has_own_mazes = self._has_own_mazes
        config.width, config.height = game.maze.width, game.maze.height
        if self._bot:
            is_team = self._bot.side == Side.GHOSTS
            config.opponent = records.GHOSTS_BOT if is_team else records.PACMAN_BOT
            examples = new_records(Workspace, 0), engine_of(game).graphs
            config.think_address = self._bot.think(game).address(*examples)
        return configs

    def _start_threads(self, threads: int) -> None:
        """Share the games among threads, each with its own workspace for the opponent."""
        flat = self.observations.reshape(self.size, -1)
        vectors, pictures = (
            flat if flat.dtype == kind else np.zeros((self.size, 0), kind)
            for kind in (np.float32, np.uint8)
        )
        engine = engine_of(self.opening)
        opening = engine.records, engine.maze_records
        games = (self._configs, self._maze_links, *opening, self._states, self._episodes)
        endings = self.terminations, self.truncations
        results = (vectors, pictures, self.rewards, *endings, self.reports)
        workspaces = (new_records(Workspace, 1 if self._bot else 0) for _ in range(threads))
        arguments = [(*games, self._routes, own, self.actions, *results) for own in workspaces]
        advance = engine.code.entry(advance_games, is_heavy=True)
        self._threads = Threads(advance, self.size, arguments)
        self._is_all_compiled = not self._has_own_mazes and self.options.obs_type != "rgb"

    def _run(self, task: int) -> int:
        if self._is_all_compiled:
            return self._threads.run(task)
        if self._has_own_mazes and task != SHOW:
            self._choose_mazes(np.flatnonzero(self.is_done).tolist())
        drawn = np.flatnonzero(self.is_done).tolist() if task == RESET else range(self.size)
        done = self._threads.run(task)
        if self.options.obs_type == "rgb":
            for index in drawn:
                self.observations[index] = spaces.picture_of(self.game(index))
        return done

    def _choose_mazes(self, indexes: Iterable[int]) -> None:
        seeds = self.options.maze
        assert isinstance(seeds, range)
        for index in indexes:
            draw = seed_for(view(Episode, self._episodes, index), MAZE)
            self._set_maze(index, seeds[draw % len(seeds)])

    def _set_maze(self, index: int, seed: int) -> None:
        if self._maze_seeds[index] != seed:
            self._link_mazes(index, _generated(self.options.settings, seed))
            self._maze_seeds[index] = seed

    def _link_mazes(self, index: int, game: Game) -> None:
        engine, links = engine_of(game), view(MazeLinks, self._maze_links, index)
        all_tables = tables_of(engine.infos)
        self._linked[index] = game, all_tables  # A link does not keep its array alive.
        link(links.mazes, engine.maze_records)
        link(links.all_tables, all_tables)
        if self._bot:
            link(links.graphs, engine.graphs)

    def _saved_arrays(self) -> list[NDArray[Any]]:
        """List the arrays of a snapshot. Only the size of the last depends on the maze."""
        games = (game for game, _ in self._linked.values()) if self._routes.size else ()
        nodes = max((int(engine_of(game).graphs["node_count"].max()) for game in games), default=0)
        whole = [array.view(np.uint8) for array in (self._states, self._episodes, self.reports)]
        route_fields = [self._routes[name] for name in ("life", "due_frame", "is_flight")]
        return [*whole, *route_fields, self._routes["ways"][..., :nodes]]


def _opponent(options: Options, game: Game) -> BuiltIn | None:
    """Find the bot that plays the other side, unless the learner or the rules play it."""
    if not (options.side and options.opponent):
        return None
    bot = BuiltIn(other_side(options.side), options.opponent)
    return None if bot.is_idle(game) else bot


@lru_cache(maxsize=_KEPT_MAZES)
def _generated(settings: Settings, seed: int) -> Game:
    return new_game(settings, Maze.generate(seed))
