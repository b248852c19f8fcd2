"""`Game`, the public face of every rule set: checked arguments in, friendly values out."""

from collections.abc import Callable
from typing import Any

draw_png: Callable[[Any], bytes]
"""Draws a game for Jupyter. Drawing is a layer above, so the top package supplies this."""
