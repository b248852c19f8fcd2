"""The panel beside the maze: the waves, and a card for each ghost."""

import textwrap

from ghosthouse.base.geometry import DOWN, TILE_PIXELS
from ghosthouse.game.actors import Mode
from ghosthouse.game.arcade import Arcade
from ghosthouse.game.game import Game
from ghosthouse.render.art import palette, sprites
from ghosthouse.render.art.palette import BLUE, GREEN, GREY, PEACH, RED, WHITE
from ghosthouse.render.overlay.content import GhostOverlay, Note, OverlayContent
from ghosthouse.render.scenes import FRAMES_PER_SECOND
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.rules.arcade.house import GLOBAL_END_DOTS, GLOBAL_INKY_DOTS, GLOBAL_PINKY_DOTS
from ghosthouse.rules.arcade.levels import WAVE_SWITCHES, difficulty, scaled_dots
from ghosthouse.rules.arcade.speed import HALF_STEPS_PER_FRAME
from ghosthouse.rules.arcade.waves import is_chase
from ghosthouse.rules.common import BLINKY

PANEL_COLS = 32
ARROWS = "↑→↓←"

_TEXT_COLS, _LINE_ROWS, _GAP_ROWS = PANEL_COLS - 2, 1.125, 0.5
_TIMELINE_SECONDS, _TIMELINE_PAST_SECONDS = 40, 4
_GLOBAL_DOTS = (0, GLOBAL_PINKY_DOTS, GLOBAL_INKY_DOTS, GLOBAL_END_DOTS)


def draw_panel(canvas: Canvas, content: OverlayContent) -> None:
    """Cards get shorter, and then go, to make room for notes."""
    canvas.fill(2, 0, 1, canvas.height, BLUE)
    last_row = canvas.height / TILE_PIXELS - len(content.keys) * _LINE_ROWS
    _write(canvas, [Note(line, GREY) for line in content.keys], last_row)
    row = _draw_waves(canvas, content.game) if isinstance(content.game, Arcade) else _GAP_ROWS
    for note in content.notes:
        row = _write(canvas, _wrapped([note]), row) + _GAP_ROWS
    cards = [_card(content.game, entry) for entry in content.ghosts]
    for lines_each in range(max(map(len, cards), default=0), 0, -1):
        kept = [
            card[:lines_each] if lines_each < 4 or len(card) <= lines_each else card[:3]
            for card in cards
        ]
        if row + sum(len(card) * _LINE_ROWS + _GAP_ROWS for card in kept) <= last_row:
            for card, entry in zip(kept, content.ghosts, strict=True):
                if len(card) > 1:
                    icon = sprites.ghost(entry.ghost._index, DOWN, 0)
                    canvas.stamp(icon, TILE_PIXELS, int(row * TILE_PIXELS) + 1)
                row = _write(canvas, card, row) + _GAP_ROWS
            return


def _wrapped(notes: list[Note]) -> list[Note]:
    return [
        Note(line, colour) for text, colour in notes for line in textwrap.wrap(text, _TEXT_COLS)
    ]


def _write(canvas: Canvas, lines: list[Note], row: float) -> float:
    for text, colour in lines:
        canvas.write(text, 1, row, colour)
        row += _LINE_ROWS
    return row


def _draw_waves(canvas: Canvas, game: Arcade) -> float:
    """Scatter is low and green, and chase tall and red. Fright holds both up."""
    state, switches = game._state, difficulty(game._state).wave_frames
    fright_frames = state.fright_half_steps // HALF_STEPS_PER_FRAME
    to_go = int(switches[state.wave]) - state.wave_frames if state.wave < WAVE_SWITCHES else 0
    text = ("chase" if is_chase(state) else "scatter") + (
        f" {_seconds(to_go)}" if to_go > 0 else ""
    )
    canvas.write(text, 1, _GAP_ROWS, RED if is_chase(state) else GREEN)
    if fright_frames:
        canvas.write(
            f"fright {_seconds(fright_frames)}".rjust(15), PANEL_COLS - 16, _GAP_ROWS, WHITE
        )
    width, top = _TEXT_COLS * TILE_PIXELS, 2 * TILE_PIXELS
    frames_per_pixel = _TIMELINE_SECONDS * FRAMES_PER_SECOND // width
    now_x = _TIMELINE_PAST_SECONDS * FRAMES_PER_SECOND // frames_per_pixel
    edges = [0, *(int(switches[wave]) for wave in range(WAVE_SWITCHES)), 2**30]
    bar = canvas.part(TILE_PIXELS, top, width, TILE_PIXELS)
    for wave in range(len(edges) - 1) if to_go > 0 else [state.wave]:
        offsets = (
            [edge - state.wave_frames for edge in edges[wave : wave + 2]]
            if to_go > 0
            else [-(2**20), 2**20]
        )
        left, right = (
            now_x + (gap + fright_frames * (gap > 0)) // frames_per_pixel for gap in offsets
        )
        bar.fill(
            left,
            0 if wave % 2 else 3,
            max(right - left, 1),
            7 if wave % 2 else 2,
            RED if wave % 2 else GREEN,
        )
    bar.fill(now_x, 0, fright_frames // frames_per_pixel, 7, BLUE)
    canvas.fill(TILE_PIXELS + now_x, top - 2, 1, 11, WHITE)
    return 3.5 + _GAP_ROWS


def _card(game: Game, entry: GhostOverlay) -> list[Note]:
    ghost, decision = entry.ghost, entry.forecast.decision
    heading = f"   {ghost.name} {ghost.mode}"
    if isinstance(game, Arcade):
        heading += f" elroy {game._state.elroy}" * (
            ghost._index == BLINKY and game._state.elroy > 0
        )
    lines = [
        Note(heading, palette.GHOST_COLOURS[ghost._index]),
        Note(f"   {_status(game, entry)}", PEACH),
    ]
    if decision and ghost.mode != Mode.WAITING:
        ways = [
            ("({}{})" if barred else "{}{}").format(
                ARROWS[way], "" if distance is None else distance
            )
            for way, distance, barred in decision.candidates
        ]
        lines.append(
            Note(f"{decision.tile.col},{decision.tile.row}: {' '.join(ways)}"[:_TEXT_COLS], GREY)
        )
        lines += _wrapped([Note(str(decision).partition(" ")[2], WHITE)])
    return lines


def _status(game: Game, entry: GhostOverlay) -> str:
    ghost, target = entry.ghost, entry.target
    if not isinstance(game, Arcade):
        ticks = ghost.waiting_frames or ghost.blue_frames
        return f"for {ticks} more ticks" if ticks else f"at {ghost.tile.col},{ghost.tile.row}"
    reversal = ", to reverse" * bool(ghost._record.must_reverse)
    if ghost.mode == Mode.WAITING:
        return _counters(game, ghost._index) + " rev" * bool(reversal)
    return (f"aims {target.col},{target.row}" if target else "no target") + reversal


def _counters(game: Arcade, index: int) -> str:
    """Dots eaten of those that release a ghost, and the idle timer."""
    state, level, layout = game._state, difficulty(game._state), game._boards.maze_for(game.level)
    idle = f"idle {_seconds(int(level.idle_frames) - state.idle_frames)}"
    if state.is_endless:
        return idle.replace("idle", "next in")
    if state.uses_global_counter:
        return f"all {state.global_dot_counter}/{scaled_dots(layout, _GLOBAL_DOTS[index])} {idle}"
    limit = scaled_dots(layout, int(level.release_dots[index]))
    return f"dots {state.ghosts[index].dot_counter}/{limit} {idle}"


def _seconds(frames: int) -> str:
    return f"{frames / FRAMES_PER_SECOND:.1f} sec"
