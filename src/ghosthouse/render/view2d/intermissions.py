"""The three short cartoons between levels. Each is drawn from its frame number alone."""

from ghosthouse.base.geometry import DOWN, LEFT, RIGHT, UP
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import RED
from ghosthouse.render.art.sprites import layered, prop
from ghosthouse.render.view2d.canvas import SCREEN_WIDTH, Canvas
from ghosthouse.rules.common import BLINKY

_STAGE_Y = 164
_FLOOR_Y = _STAGE_Y + 7
_OFF_SCREEN_PIXELS = 16
_RETURN_FRAME = 300
_GIANT_PIXELS = 31

_NAIL_X = 116
_SNAG_X = _NAIL_X - 8
_STRETCH_PIXELS = 11
_STRETCH_PIXEL_FRAMES = 9
_LOOK_FRAMES = 70


def draw_intermission(canvas: Canvas, act: int, frame: int) -> None:
    """Draw a frame of act 1, 2 or 3."""
    (_draw_giant_act, _draw_nail_act, _draw_sheet_act)[act - 1](canvas, frame)


def _draw_giant_act(canvas: Canvas, frame: int) -> None:
    """Draw act 1: Blinky chases Pac-Man off, and comes back blue with a giant behind him."""
    if frame < _RETURN_FRAME:
        _draw_fleeing_pacman(canvas, frame)
        canvas.place(sprites.ghost(BLINKY, LEFT, frame), _pursuer_x(frame), _STAGE_Y)
        return
    frame -= _RETURN_FRAME
    canvas.place(sprites.blue_ghost(False, frame), frame - _OFF_SCREEN_PIXELS, _STAGE_Y)
    giant_x = frame * 5 // 4 - 7 * _OFF_SCREEN_PIXELS
    giant = sprites.chomping(RIGHT, giant_x // 2, _GIANT_PIXELS)
    canvas.place(giant, giant_x, _FLOOR_Y - _GIANT_PIXELS // 2)


def _draw_nail_act(canvas: Canvas, frame: int) -> None:
    """Draw act 2: Blinky's sheet catches on a nail, stretches and tears."""
    _draw_fleeing_pacman(canvas, frame)
    snag_frame = next(f for f in range(_RETURN_FRAME) if _pursuer_x(f) <= _SNAG_X)
    stretch = (frame - snag_frame) // _STRETCH_PIXEL_FRAMES
    if stretch <= _STRETCH_PIXELS:
        x = _pursuer_x(frame) if frame < snag_frame else _SNAG_X - stretch
        canvas.place(prop("nail"), _NAIL_X, _FLOOR_Y - 3)
        for dx in range(x + 7, _NAIL_X if frame >= snag_frame else 0):
            height = 2 + (_NAIL_X - dx) // 3
            canvas.fill(dx, _FLOOR_Y - 1 - height, 1, height, RED)
        canvas.place(sprites.ghost(BLINKY, LEFT, frame), x, _STAGE_Y)
        return
    beat = (stretch - _STRETCH_PIXELS) * _STRETCH_PIXEL_FRAMES // _LOOK_FRAMES
    looking = (LEFT, RIGHT, DOWN, DOWN, UP)[min(beat, 4)]
    canvas.place(prop("scrap"), _NAIL_X, _FLOOR_Y - 3)
    torn = layered(prop("torn"), sprites.eyes(looking))
    canvas.place(torn, _SNAG_X - _STRETCH_PIXELS - 4, _STAGE_Y)


def _draw_sheet_act(canvas: Canvas, frame: int) -> None:
    """Draw act 3: a patched Blinky gives chase, and comes back dragging his sheet."""
    if frame < _RETURN_FRAME:
        _draw_fleeing_pacman(canvas, frame)
        patched = layered(sprites.ghost(BLINKY, LEFT, frame), prop("patched"))
        canvas.place(patched, _pursuer_x(frame), _STAGE_Y)
        return
    x, pose = frame - _RETURN_FRAME - _OFF_SCREEN_PIXELS, frame // sprites.SKIRT_FRAMES % 2
    canvas.place(prop(f"sheet-{pose}"), x - 13, _FLOOR_Y - 3)
    canvas.place(prop(f"bare-{pose}"), x, _STAGE_Y)


def _draw_fleeing_pacman(canvas: Canvas, frame: int) -> None:
    x = SCREEN_WIDTH + _OFF_SCREEN_PIXELS - frame * 9 // 8
    canvas.place(sprites.chomping(LEFT, x), x, _STAGE_Y)


def _pursuer_x(frame: int) -> int:
    """Place Blinky, who gains on Pac-Man but never catches him."""
    return SCREEN_WIDTH + 4 * _OFF_SCREEN_PIXELS - frame * 5 // 4
