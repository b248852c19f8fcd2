"""Playing a replay's moves through the rules, to see whether they give what it records."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import msgspec

from ghosthouse.ants.game import Game, engine_of, give_orders, start_game
from ghosthouse.ants.maps.map import Map
from ghosthouse.ants.maps.torus import DIRECTIONS, as_tuples
from ghosthouse.ants.replays.replay import STAYED, Replay, ranks_of, value_at
from ghosthouse.ants.replays.timeline import Timeline
from ghosthouse.ants.rules.food import owe_food
from ghosthouse.ants.rules.squares import square_at
from ghosthouse.ants.settings import DROPPED, MAX_TURNS, Food, Settings, Status
from ghosthouse.ants.view import Order
from ghosthouse.base.errors import GhosthouseError


def first_difference(replay: Replay) -> str | None:
    """Describe the first thing in a replay that the rules do not reproduce, if there is one."""
    timeline = Timeline(replay)
    try:
        for game in resimulate(replay):
            if difference := _difference(game, timeline):
                return f"in turn {game.turn} the rules give other {difference}"
    except GhosthouseError as error:
        return str(error)
    if game.cutoff != (replay.replaydata.cutoff or game.cutoff):
        return f"the rules do not end it as it says, but give {game.cutoff or 'no ending'}"
    results: dict[str, tuple[Sequence[object], Sequence[object]]] = {
        "game_length": ([replay.last_turn], [game.turn]),
        "score": (replay.score, game.scores),
        "rank": (replay.rank, ranks_of(game.scores)),
        "status": (replay.status, game.status),
        "playerturns": (replay.playerturns, engine_of(game).per_player("last_turn")),
        "bonus": (replay.replaydata.bonus, engine_of(game).per_player("bonus")),
    }
    wrong = (name for name, (said, found) in results.items() if said and said != found)
    return next((f"the rules give the {name} {results[name][1]}" for name in wrong), None)


def resimulate(replay: Replay) -> Iterator[Game]:
    """Yield the game at the start and after each turn. Random events come from the replay."""
    timeline, data = Timeline(replay), replay.replaydata
    food_by_turn = defaultdict(list)
    for food in data.food:
        food_by_turn[food.born].append(square_at(food.row, food.col))
    births = {(ant.born, square_at(ant.row, ant.col)) for ant in data.ants}
    game = _opening(timeline)
    yield game
    _drop_failed(game, replay, 0, DROPPED)
    engine = engine_of(game)
    engine.check_ending()
    while not game.over and (turn := game.turn + 1) <= replay.last_turn:
        _drop_failed(game, replay, turn, (Status.TIMEOUT, Status.CRASHED))
        give_orders(game, _orders(timeline, turn))
        _drop_failed(game, replay, turn, (Status.INVALID,))
        for index in range(engine.world.hill_count):
            hill = engine.world.hills[index]
            hill.wins_ties = (turn, hill.square) in births
        for square in food_by_turn[turn]:
            owe_food(engine.world, square)
        game.step([None] * data.players)
        yield game


def _opening(timeline: Timeline) -> Game:
    data, start = timeline.replay.replaydata, timeline.at(0)
    settings = Settings(
        turns=min(data.turns, MAX_TURNS),
        food=Food.NONE,
        view_radius2=data.viewradius2,
        attack_radius2=data.attackradius2,
        gather_radius2=data.spawnradius2,
        early_endings=data.early_endings in (True, msgspec.UNSET),
    )
    hills, ants, food = (sorted(as_tuples(each)) for each in (start.hills, start.ants, start.food))
    return start_game(Map(data.players, timeline.water, hills, ants, food), settings, True)


def _drop_failed(game: Game, replay: Replay, turn: int, faults: Sequence[Status]) -> None:
    for player, (status, last) in enumerate(zip(replay.status, replay.playerturns, strict=False)):
        if status in faults and last == turn:
            game.drop(player, status)


def _orders(timeline: Timeline, turn: int) -> list[list[Order]]:
    orders: list[list[Order]] = [[] for _ in timeline.replay.names]
    state = timeline.at(turn - 1)
    for (row, col, owner), way in zip(state.ants.tolist(), state.ways.tolist(), strict=True):
        if (move := (DIRECTIONS + STAYED)[way]) != STAYED:
            orders[owner].append(Order(row, col, move))
    return orders


def _difference(game: Game, timeline: Timeline) -> str | None:
    state, data = timeline.at(game.turn), timeline.replay.replaydata
    for name in ("ants", "food", "hills"):
        if getattr(game, name) != sorted(as_tuples(getattr(state, name))):
            return name
    if game.hives != [value_at(history, game.turn) for history in data.hive_history]:
        return "hives"
    scores = engine_of(game).per_player("score")
    return None if scores == [value_at(each, game.turn) for each in data.scores] else "scores"
