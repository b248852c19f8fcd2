"""How the benchmarks repeat a measurement, and print it."""

import statistics
from collections.abc import Callable

ROUNDS = 9


def report(label: str, values: list[float], form: str) -> None:
    median, low, high = (form.format(pick(values)) for pick in (statistics.median, min, max))
    print(f"| {label} | {median} | {low} to {high} |", flush=True)


def repeated(measure: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    return [measure() for _ in range(rounds)]
