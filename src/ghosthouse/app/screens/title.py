"""The pictures of the title: the logo, the ghosts' introduction and their little chase."""

from functools import cache

import numpy as np

from ghosthouse.base.geometry import LEFT, RIGHT, TILE_PIXELS
from ghosthouse.render.art import sprites
from ghosthouse.render.art.palette import CYAN, GHOST_COLOURS, ORANGE, YELLOW, Pixels, enlarged
from ghosthouse.render.art.sheets import lettering, small_number, tinted
from ghosthouse.render.view2d.board import ENERGIZER_BLINK_FRAMES
from ghosthouse.render.view2d.canvas import SCREEN_WIDTH, Canvas
from ghosthouse.rules.common import BLINKY, GHOST_POINTS, INKY

_ENGLISH = (("shadow", "blinky"), ("speedy", "pinky"), ("bashful", "inky"), ("pokey", "clyde"))
_JAPANESE = (
    ("oikake", "akabei"),
    ("machibuse", "pinky"),
    ("kimagure", "aosuke"),
    ("otoboke", "guzuta"),
)

# Frames into one ghost's introduction, and into the whole.
_CHARACTER_FRAME, _NICKNAME_FRAME, _GHOST_FRAMES = 60, 90, 120
_POINTS_FRAME = 4 * _GHOST_FRAMES + 30
_CHASE_FRAME = _POINTS_FRAME + 60
INTRODUCTION_FRAMES = _CHASE_FRAME + 660

_CHASE_Y = 23 * TILE_PIXELS + 4
_ENERGIZER_X = 4 * TILE_PIXELS + 3
_RUN_IN_FRAMES = SCREEN_WIDTH + 8 - _ENERGIZER_X
_FREEZE_FRAMES = 50
_GAP_PIXELS, _GHOST_SPACING_PIXELS = 24, 16
_FLEEING_SPEED, _HUNTING_SPEED = 0.5, 1.25


@cache
def _logo() -> Pixels:
    """Draw the name in large letters, with Blinky and Inky for its two O's."""
    letters = enlarged(lettering("gh sth use", YELLOW), 2)
    letters[10:] = tinted(letters[10:], ORANGE, YELLOW)
    logo = Canvas(np.pad(letters, 1))
    logo.stamp(sprites.ghost(BLINKY, RIGHT, 0), 33, 3)
    logo.stamp(sprites.ghost(INKY, LEFT, 0), 97, 3)
    return logo.pixels


def draw_logo(canvas: Canvas, row: float) -> None:
    """Draw the name of the game across the middle."""
    canvas.stamp(_logo(), (canvas.width - _logo().shape[1]) // 2 + 1, int(row * TILE_PIXELS))


def draw_introduction(canvas: Canvas, frame: int, are_names_japanese: bool) -> None:
    """Draw a frame of the introduction: each ghost's name, what dots are worth, and a chase."""
    canvas.write("character / nickname", 6, 8)
    for index, (character, nickname) in enumerate(_JAPANESE if are_names_japanese else _ENGLISH):
        since, row, colour = frame - index * _GHOST_FRAMES, 10.5 + 3 * index, GHOST_COLOURS[index]
        if since >= 0:
            canvas.place(sprites.ghost(index, RIGHT, frame), 27, int(row * TILE_PIXELS) + 5)
        if since >= _CHARACTER_FRAME:
            canvas.write(character, 6, row, colour)
        if since >= _NICKNAME_FRAME:
            canvas.write(f'"{nickname}"', 17, row, colour)
    if frame >= _POINTS_FRAME:
        is_lit = frame // ENERGIZER_BLINK_FRAMES % 2 == 0
        canvas.place(sprites.prop("dot"), 83, 26 * TILE_PIXELS + 5)
        canvas.write("10 pts", 12, 26)
        canvas.write("50 pts", 12, 28)
        if is_lit:
            canvas.place(sprites.prop("energizer"), 83, 28 * TILE_PIXELS + 5)
        if is_lit and frame < _CHASE_FRAME + _RUN_IN_FRAMES:
            canvas.place(sprites.prop("energizer"), _ENERGIZER_X, _CHASE_Y)
    if frame >= _CHASE_FRAME + _RUN_IN_FRAMES:
        _draw_eating_ghosts(canvas, frame - _CHASE_FRAME - _RUN_IN_FRAMES)
    elif frame >= _CHASE_FRAME:
        _draw_run_in(canvas, frame - _CHASE_FRAME)


def _draw_run_in(canvas: Canvas, frame: int) -> None:
    x = _ENERGIZER_X + _RUN_IN_FRAMES - frame
    canvas.place(sprites.chomping(LEFT, x), x, _CHASE_Y)
    for index in range(len(GHOST_COLOURS)):
        ghost_x = x + _GAP_PIXELS + index * _GHOST_SPACING_PIXELS
        canvas.place(sprites.ghost(index, LEFT, frame), ghost_x, _CHASE_Y)


def _draw_eating_ghosts(canvas: Canvas, frame: int) -> None:
    """Draw Pac-Man catching the blue ghosts. Everyone stops while each score shows."""
    leads = [_GAP_PIXELS + index * _GHOST_SPACING_PIXELS for index in range(len(GHOST_POINTS))]
    running_frames, eaten, is_frozen = frame, 0, False
    for lead in leads:
        catch_frame = int(lead / (_HUNTING_SPEED - _FLEEING_SPEED))
        if not is_frozen and running_frames >= catch_frame:
            eaten += 1
            is_frozen = running_frames < catch_frame + _FREEZE_FRAMES
            running_frames = max(catch_frame, running_frames - _FREEZE_FRAMES)
    for lead in leads[eaten:]:
        ghost_x = _ENERGIZER_X + lead + int(running_frames * _FLEEING_SPEED)
        canvas.place(sprites.blue_ghost(False, running_frames), ghost_x, _CHASE_Y)
    x = _ENERGIZER_X + int(running_frames * _HUNTING_SPEED)
    points = small_number(GHOST_POINTS[eaten - 1], CYAN)
    canvas.place(points if is_frozen else sprites.chomping(RIGHT, x), x, _CHASE_Y)
