"""The graphs of the mazes that a game is played on."""

import threading
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ghosthouse.core.records import RecordArray, new_records, view
from ghosthouse.maze.chart import Chart
from ghosthouse.maze.graph import Graph
from ghosthouse.maze.maze import Maze, plan_of
from ghosthouse.maze.nodes import Spot, fill_graph, spots_of
from ghosthouse.maze.routes import measure_routes


class Atlas:
    """Games share an atlas. Its distances are measured when they are first needed."""

    def __init__(
        self,
        mazes: Sequence[Maze],
        has_long_tunnels: bool,
        adjust: Callable[[Maze, set[Spot]], set[Spot]] = lambda maze, spots: spots,
    ) -> None:
        self.mazes = tuple(mazes)
        self.plans = tuple(map(plan_of, mazes))
        self.graphs = new_records(Graph, len(mazes))
        for index, plan in enumerate(self.plans):
            spots = adjust(mazes[index], spots_of(plan, has_long_tunnels))
            fill_graph(self.graphs, index, plan, spots, has_long_tunnels)
        self.views = tuple(view(Graph, self.graphs, index) for index in range(len(mazes)))
        self.routes: NDArray[np.int16] = np.zeros(0, np.int16)
        self._measuring = threading.Lock()

    @cached_property
    def charts(self) -> list[Chart]:
        return [Chart(plan.grid, graph) for plan, graph in zip(self.plans, self.views, strict=True)]

    @property
    def measured(self) -> RecordArray:
        """The graphs, fit for asking distances of."""
        if not self.routes.size:
            with self._measuring:
                if not self.routes.size:
                    self.routes = measure_routes(self.graphs)
        return self.graphs
