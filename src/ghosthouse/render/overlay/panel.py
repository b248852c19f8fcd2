"""The panel beside the maze: a timeline of scatter and chase, and a card of text per ghost."""

import textwrap
from itertools import pairwise

from ghosthouse.base.geometry import DOWN, TILE_PIXELS
from ghosthouse.game.game import engine_of
from ghosthouse.render.art import palette, sprites
from ghosthouse.render.art.palette import BLUE, GREEN, GREY, PEACH, RED, WHITE
from ghosthouse.render.overlay.content import GhostOverlay, Note, OverlayContent
from ghosthouse.render.scenes import FRAMES_PER_SECOND
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.rules.common.appearance import Mode, Waves
from ghosthouse.rules.common.decision import Candidate
from ghosthouse.rules.common.engine import Engine

PANEL_COLS = 32
ARROWS = "↑→↓←"

_TEXT_COLS, _LINE_ROWS, _GAP_ROWS = PANEL_COLS - 2, 1.125, 0.5
_TIMELINE_SECONDS, _TIMELINE_PAST_SECONDS = 40, 4
_FOR_EVER = 2**20


def draw_panel(canvas: Canvas, content: OverlayContent) -> None:
    """Draw the panel. The ghosts' cards are shortened, and then dropped, to make room for notes."""
    canvas.fill(2, 0, 1, canvas.height, BLUE)
    last_row = canvas.height / TILE_PIXELS - len(content.keys) * _LINE_ROWS
    _write(canvas, [Note(line, GREY) for line in content.keys], last_row)
    engine = engine_of(content.game)
    row = _draw_waves(canvas, waves) if (waves := engine.waves()) else _GAP_ROWS
    for note in content.notes:
        row = _write(canvas, _wrapped(note), row) + _GAP_ROWS
    cards = [_card(engine, overlay) for overlay in content.ghosts]
    for lines_each in range(max(map(len, cards), default=0), 0, -1):
        kept = [
            card[:lines_each] if lines_each < 4 or len(card) <= lines_each else card[:3]
            for card in cards
        ]
        if row + sum(len(card) * _LINE_ROWS + _GAP_ROWS for card in kept) <= last_row:
            for card, overlay in zip(kept, content.ghosts, strict=True):
                if len(card) > 1:
                    icon = sprites.ghost(overlay.number, DOWN, 0)
                    canvas.stamp(icon, TILE_PIXELS, int(row * TILE_PIXELS) + 1)
                row = _write(canvas, card, row) + _GAP_ROWS
            return


def _wrapped(note: Note) -> list[Note]:
    return [Note(line, note.colour) for line in textwrap.wrap(note.text, _TEXT_COLS)]


def _write(canvas: Canvas, lines: list[Note], row: float) -> float:
    for text, colour in lines:
        canvas.write(text, 1, row, colour)
        row += _LINE_ROWS
    return row


def _draw_waves(canvas: Canvas, waves: Waves) -> float:
    """Draw the timeline, and return the next free row. Scatter is low and green, and chase red."""
    now, start_frames, switch_frames, fright_frames = waves
    name, colour = ("chase", RED) if now % 2 else ("scatter", GREEN)
    text = f"{name} {_seconds(switch_frames[now])}" if switch_frames else name
    canvas.write(text, 1, _GAP_ROWS, colour)
    if fright_frames:
        fright = f"fright {_seconds(fright_frames)}"
        canvas.write(fright, PANEL_COLS - 1 - len(fright), _GAP_ROWS, WHITE)
    width, top = _TEXT_COLS * TILE_PIXELS, 2 * TILE_PIXELS
    frames_per_pixel = _TIMELINE_SECONDS * FRAMES_PER_SECOND // width
    now_x = _TIMELINE_PAST_SECONDS * FRAMES_PER_SECOND // frames_per_pixel
    bar = canvas.part(TILE_PIXELS, top, width, TILE_PIXELS)
    edges = [start_frames, *switch_frames, _FOR_EVER] if switch_frames else [-_FOR_EVER, _FOR_EVER]
    xs = [now_x + (gap + fright_frames * (gap > 0)) // frames_per_pixel for gap in edges]
    for wave, (left, right) in enumerate(pairwise(xs), start=0 if switch_frames else now):
        bar_top, height, colour = (0, 7, RED) if wave % 2 else (3, 2, GREEN)
        bar.fill(left, bar_top, max(right - left, 1), height, colour)
    bar.fill(now_x, 0, fright_frames // frames_per_pixel, 7, BLUE)
    canvas.fill(TILE_PIXELS + now_x, top - 2, 1, 11, WHITE)
    return 3.5 + _GAP_ROWS


def _card(engine: Engine, overlay: GhostOverlay) -> list[Note]:
    number, ghost, (_, decision), target, _ = overlay
    lines = [
        Note(f"   {ghost.name} {engine.ghost_title(number)}", palette.GHOST_COLOURS[number]),
        Note(f"   {engine.ghost_status(number, target)}", PEACH),
    ]
    if decision and ghost.mode != Mode.WAITING:
        (col, row), ways = decision.tile, " ".join(map(_way_text, decision.candidates))
        lines.append(Note(f"{col},{row}: {ways}"[:_TEXT_COLS], GREY))
        lines += _wrapped(Note(str(decision).partition(" ")[2], WHITE))
    return lines


def _way_text(way: Candidate) -> str:
    text = ARROWS[way.direction] + ("" if way.distance2 is None else str(way.distance2))
    return f"({text})" if way.barred else text


def _seconds(frames: int) -> str:
    return f"{frames / FRAMES_PER_SECOND:.1f} sec"
