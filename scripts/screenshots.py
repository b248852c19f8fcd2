"""Draws the screens that no command exports, into the folder that is named."""

import sys
import tempfile
from pathlib import Path

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import Press
from ghosthouse.app.screens.designer import DesignerScreen
from ghosthouse.app.screens.editor import EditorScreen
from ghosthouse.render.export.formats import to_image
from ghosthouse.render.view2d.placing import composed

with tempfile.TemporaryDirectory() as home:
    context = Context(Path(home), {}, print)
    for name, screen, keys in (
        ("editor", EditorScreen(context), "down space up right space"),
        ("designer", DesignerScreen(context), "right right"),
    ):
        for key in keys.split():
            screen.press(Press(key))
        for _ in range(40):
            screen.tick()
        to_image(composed(screen.draw(), 2)).save(Path(sys.argv[1], f"{name}.png"))
