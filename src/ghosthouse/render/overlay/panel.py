"""The panel beside the maze: a timeline of scatter and chase, and a card of text per ghost."""

from itertools import pairwise

from ghosthouse.base.geometry import DOWN
from ghosthouse.game.game import engine_of
from ghosthouse.render.art import palette, sprites
from ghosthouse.render.art.palette import BLUE, GREEN, PEACH, RED, WHITE
from ghosthouse.render.art.type import LINE_SPACING, wrapped
from ghosthouse.render.overlay.content import GhostOverlay, Note, OverlayContent
from ghosthouse.render.scenes import FRAMES_PER_SECOND
from ghosthouse.render.view2d.buttons import buttons_height, draw_buttons
from ghosthouse.render.view2d.canvas import FROM_RIGHT, SMALL, TEXT, Box, Canvas, sentence
from ghosthouse.rules.common.appearance import Mode, Waves
from ghosthouse.rules.common.decision import Candidate
from ghosthouse.rules.common.engine import Engine

ARROWS = "↑→↓←"
MARGIN = 6

_GAP, _ICON_WIDTH, _WAVES_HEIGHT = 4, 18, 28
_NOTE_SIZES = (TEXT + 1, TEXT, SMALL, SMALL - 1.5, SMALL - 3)
_TIMELINE_SECONDS, _TIMELINE_PAST_SECONDS = 40, 4
_FOR_EVER = 2**20


def draw_panel(panel: Canvas, content: OverlayContent, is_below: bool) -> None:
    """Draw the panel. The ghosts' cards are shortened, and then dropped, to make room for notes."""
    panel.fill(0, 0, panel.width if is_below else 1, 1 if is_below else panel.height, BLUE)
    panel.add_target(Box(0, 0, panel.width, panel.height), None)  # A click here is no tap.
    canvas = panel.part(MARGIN, _GAP, panel.width - 2 * MARGIN, panel.height - _GAP)
    bottom = canvas.height - buttons_height(content.buttons, canvas.width)
    draw_buttons(canvas, content.buttons, bottom)
    engine, top = engine_of(content.game), 0.0
    if content.draw_controls:
        top = content.draw_controls(canvas)
    elif waves := engine.waves():
        top = _draw_waves(canvas, waves)
    cards = [_card(engine, overlay) for overlay in content.ghosts]
    kept_for_a_card = _card_height(canvas, cards[0]) if len(cards) == 1 else 0
    top = _draw_notes(canvas, content.notes, top, bottom - top - kept_for_a_card)
    for parts in range(max(map(len, cards), default=0), 0, -1):
        if top + sum(_card_height(canvas, card[:parts]) for card in cards) <= bottom:
            for card, overlay in zip(cards, content.ghosts, strict=True):
                _draw_card(canvas, card[:parts], overlay.number, top)
                top += _card_height(canvas, card[:parts])
            return


def _height(notes: list[Note], size: float, width: int) -> float:
    return sum(len(wrapped(note.text, size, width)) for note in notes) * size * LINE_SPACING


def _draw_notes(canvas: Canvas, notes: list[Note], top: float, room: float) -> float:
    """Write the notes as large as there is room for."""
    room -= _GAP * len(notes)
    fitting = (size for size in _NOTE_SIZES if _height(notes, size, canvas.width) <= room)
    size = next(fitting, _NOTE_SIZES[-1])
    for text, colour in notes:
        top = canvas.paragraph(text, top, colour, size) + _GAP
    return top


def _draw_waves(canvas: Canvas, waves: Waves) -> float:
    """Draw the timeline, and return its height. Scatter is low and green, and chase is red."""
    now, start_frames, switch_frames, fright_frames = waves
    name, colour = ("Chase", RED) if now % 2 else ("Scatter", GREEN)
    canvas.say(f"{name} {_seconds(switch_frames[now])}" if switch_frames else name, 0, 0, colour)
    if fright_frames:
        canvas.say(f"Fright {_seconds(fright_frames)}", canvas.width, 0, align=FROM_RIGHT)
    frames_per_pixel = _TIMELINE_SECONDS * FRAMES_PER_SECOND // canvas.width
    now_x, top = _TIMELINE_PAST_SECONDS * FRAMES_PER_SECOND // frames_per_pixel, 15
    edges = [start_frames, *switch_frames, _FOR_EVER] if switch_frames else [-_FOR_EVER, _FOR_EVER]
    xs = [now_x + (gap + fright_frames * (gap > 0)) // frames_per_pixel for gap in edges]
    for wave, (left, right) in enumerate(pairwise(xs), start=0 if switch_frames else now):
        bar_top, height, colour = (0, 7, RED) if wave % 2 else (3, 2, GREEN)
        canvas.fill(left, top + bar_top, max(right - left, 1), height, colour)
    canvas.fill(now_x, top, fright_frames // frames_per_pixel, 7, BLUE)
    canvas.fill(now_x, top - 2, 1, 11, WHITE)
    return _WAVES_HEIGHT


def _card(engine: Engine, overlay: GhostOverlay) -> list[Note]:
    """Tell what a ghost is doing, and why it will turn as it will. The first note matters most."""
    number, ghost, (_, decision), target, _ = overlay
    doing = f"{engine.ghost_title(number)}, {engine.ghost_status(number, target)}"
    notes = [Note(f"{sentence(ghost.name)}: {doing}", palette.GHOST_COLOURS[number])]
    if decision and ghost.mode != Mode.WAITING:
        (col, row), ways = decision.tile, "  ".join(map(_way_text, decision.candidates))
        notes.append(Note(sentence(str(decision).partition(" ")[2]), WHITE))
        notes.append(Note(f"At {col},{row}: {ways}", PEACH))
    return notes


def _card_height(canvas: Canvas, card: list[Note]) -> float:
    return max(_height(card, TEXT, canvas.width - _ICON_WIDTH), _ICON_WIDTH - _GAP) + _GAP


def _draw_card(canvas: Canvas, card: list[Note], ghost: int, top: float) -> None:
    canvas.stamp(sprites.ghost(ghost, DOWN, 0), 0, round(top))
    column = canvas.part(_ICON_WIDTH, 0, canvas.width - _ICON_WIDTH, canvas.height)
    for text, colour in card:
        top = column.paragraph(text, top, colour)


def _way_text(way: Candidate) -> str:
    text = ARROWS[way.direction] + ("" if way.distance2 is None else str(way.distance2))
    return f"({text})" if way.barred else text


def _seconds(frames: int) -> str:
    return f"{frames / FRAMES_PER_SECOND:.1f} s"
