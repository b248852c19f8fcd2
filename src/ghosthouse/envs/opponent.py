"""Asking a built-in bot for one of many games. They share a mind, and each keeps its own habits."""

from typing import Any

from ghosthouse.bots.mind import Route
from ghosthouse.bots.sight import look
from ghosthouse.core.ghosts import MAX_GHOSTS
from ghosthouse.core.kernel import kernel, long_kernel, unsigned, widened
from ghosthouse.core.pointers import call_at, follow
from ghosthouse.core.records import RecordArray
from ghosthouse.envs.records import GHOSTS_BOT, Config, Episode, Stage
from ghosthouse.maze.graph import Graph

_GRAPH = Graph.dtype


@long_kernel
def ask_opponent(
    config: Config,
    game: RecordArray,
    episode: Episode,
    stage: Stage,
    minds: RecordArray,
    routes: Any,
) -> None:
    """The answer is left in the mind. Only a team that plans has routes."""
    mind, graphs = minds[0], follow(stage.graphs, _GRAPH)
    mind.habits = episode.habits
    look(game, graphs, minds, config.opponent == GHOSTS_BOT)
    nodes = widened(graphs[mind.board].node_count)
    for index in range(MAX_GHOSTS if config.has_own_stages else 0):
        mind.flooded_stances[index] = 0  # Those floods were of another game's maze.
    for index in range(len(routes)):
        _copy_route(routes[index], mind.routes[index], nodes)
    call_at(config.think_address, minds, graphs)
    for index in range(len(routes)):
        _copy_route(mind.routes[index], routes[index], nodes)
    episode.habits = mind.habits


@kernel
def _copy_route(source: Route, copy: Route, nodes: int) -> None:
    copy.life, copy.due_frame, copy.is_flight = source.life, source.due_frame, source.is_flight
    for node in range(nodes):
        copy.ways[unsigned(node)] = source.ways[unsigned(node)]
