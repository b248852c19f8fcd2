"""An Ants bot: each ant walks towards the nearest food, or else anywhere that is free."""

from ghosthouse import ants


def colony(view: ants.View) -> list[ants.Order]:
    orders, claimed = [], set()
    for ant in view.my_ants:
        ways = view.rng.sample("nesw", 4)
        if goals := [*view.enemy_hills] or view.food:
            goal = min(goals, key=lambda square, ant=ant: view.distance(ant, square))
            ways = view.towards(ant, goal) + ways
        for way in ways:
            square = view.ahead(ant, way)
            if view.is_free(square) and square not in claimed:
                claimed.add(square)
                orders.append(ants.Order(*ant, way))
                break
    return orders
