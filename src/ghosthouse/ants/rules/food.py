"""Food is dealt from a shuffled deck of sets of squares, and gathered by the ants beside it."""

from ghosthouse.ants.rules.board import Board
from ghosthouse.ants.rules.squares import around, has_bit
from ghosthouse.ants.rules.state import NOBODY, World, add_food
from ghosthouse.jit import kernel, widened
from ghosthouse.jit.rng import random_word

_CONTESTED = -2


@kernel
def gather_food(board: Board, world: World) -> None:
    """Move food that one player reaches to its hive, and destroy food that several reach."""
    for index in range(world.food_count - 1, -1, -1):
        square = widened(world.food[index])
        claimant = _claimant(board, world, square)
        if claimant == NOBODY:
            continue
        meal = world.meals[world.meal_count]
        meal.square, meal.gatherer = square, NOBODY if claimant == _CONTESTED else claimant
        world.meal_count += 1
        if claimant != _CONTESTED:
            world.colonies[claimant].hive += 1
        world.has_food[square] = False
        world.food_count -= 1
        world.food[index] = world.food[world.food_count]


@kernel
def _claimant(board: Board, world: World, square: int) -> int:
    claimant = NOBODY
    for index in range(board.gather.size):
        owner = world.owner_at[around(board.torus, square, board.gather, index)]
        if owner != NOBODY and owner != claimant:
            claimant = owner if claimant == NOBODY else _CONTESTED
    return claimant


@kernel
def deal_food(board: Board, world: World) -> None:
    """Deal sets of food while the budget covers a whole set. Squares on water cost too."""
    while board.set_count > 0:
        if world.dealt == board.set_count:
            world.shuffles, world.dealt = world.shuffles + 1, 0
            shuffle_deck(board, world)
        card = world.deck[world.dealt]
        start, end = board.set_starts[card], board.set_starts[card + 1]
        price = (end - start) * board.food_turn
        if price > world.budget:
            break
        world.budget -= price
        world.dealt += 1
        for index in range(start, end):
            if not has_bit(board.water, widened(board.set_members[index])):
                owe_food(world, board.set_members[index])


@kernel
def shuffle_deck(board: Board, world: World) -> None:
    """Order the food sets by the seed and the shuffle count, so that no deck need be saved."""
    stream = random_word(widened(board.stream), widened(world.shuffles))
    for card in range(board.set_count):
        place = (random_word(stream, card) * (card + 1)) >> 32
        world.deck[card] = world.deck[place]
        world.deck[place] = card


@kernel
def owe_food(world: World, square: int) -> None:
    if world.owed_at[square] == 0:
        world.queue[world.queue_length] = square
        world.queue_length += 1
    world.owed_at[square] += 1


@kernel
def place_food(world: World) -> None:
    """Put one piece of food on each square that is owed some and has no ant or food."""
    for index in range(world.queue_length - 1, -1, -1):
        square = world.queue[index]
        if world.owner_at[square] == NOBODY and not world.has_food[square]:
            add_food(world, square)
            world.owed_at[square] -= 1
            if world.owed_at[square] == 0:
                world.queue_length -= 1
                world.queue[index] = world.queue[world.queue_length]
