"""A Python bot as a process that speaks the contest's protocol, to this engine or any other."""

import random
import sys
from collections.abc import Iterable
from typing import TextIO

import numpy as np

from ghosthouse.ants.bots.catalogue import load_bot
from ghosthouse.ants.protocol.messages import GO, Listener
from ghosthouse.ants.view import Bot, order_lines
from ghosthouse.base.errors import GhosthouseError
from ghosthouse.base.user_code import BotError, describe, take_standard_output


def serve(spec: str) -> None:
    """Play one game on standard input and output. The bot's own `print` goes to standard error."""
    with take_standard_output() as output:
        try:
            answer_engine(load_bot(spec), sys.stdin, output)
        except (GhosthouseError, BrokenPipeError):
            raise
        except Exception as error:
            raise BotError(describe(error, spec)) from error


def answer_engine(bot: Bot, lines: Iterable[str], output: TextIO) -> None:
    """Answer an engine until its game, or its input, ends."""
    listener = Listener(lines)
    if setup := listener.setup():
        random.seed(setup.player_seed)
        np.random.seed(setup.player_seed % 2**32)
        print(GO, file=output, flush=True)
        for view in listener.views(setup):
            try:
                orders = order_lines(bot(view))
            except Exception as error:
                raise BotError(f"{describe(error, 'the bot')} (turn {view.turn})") from error
            print(*orders, GO, sep="\n", file=output, flush=True)
