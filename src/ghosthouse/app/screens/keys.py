"""The screen that shows the keys and rebinds them."""

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import RESERVED_KEYS, Press
from ghosthouse.app.preferences import (
    KEY_LABEL_LETTERS,
    KEYS_PER_ACTION,
    NO_KEY,
    PRACTICE_ACTIONS,
    Action,
    Preferences,
    key_label,
)
from ghosthouse.app.screens.menu import HINT_ROW, LIST_ROW, Item, MenuScreen
from ghosthouse.app.screens.screen import Answer
from ghosthouse.base.geometry import Direction
from ghosthouse.render.art.palette import CYAN, GREY, PEACH, YELLOW
from ghosthouse.render.view2d.canvas import Canvas

_SLOT_COLS = (14.5, 21.5)
_CLEARING_KEYS = ("backspace", "delete")
_PLAY_KEYS = tuple(action for action in Action if action not in PRACTICE_ACTIONS)
_STEERING = (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)


def steering_keys(preferences: Preferences) -> list[str]:
    """Name the two sets of keys that steer, each in the order of WASD."""
    sets = zip(*(preferences.keys[way] for way in _STEERING), strict=True)
    return ["".join(map(key_label, keys)) for keys in sets]


class KeysScreen(MenuScreen):
    """Lists the actions and rebinds their keys. Left and right pick one of an action's two."""

    help_line = "enter change   del clear"
    spacing = 1.625

    def __init__(self, context: Context, actions: tuple[Action, ...] = _PLAY_KEYS) -> None:
        self._actions = actions
        items = [Item(action, choose=self._await_key) for action in self._actions]
        if actions == _PLAY_KEYS:
            items.append(Item("practice keys", lambda: KeysScreen(context, PRACTICE_ACTIONS)))
        items.append(Item("reset all", lambda: context.change(keys=Preferences().keys)))
        super().__init__(context, "keys", items)
        self._slot = 0

    def press(self, press: Press) -> Answer:
        if self.takes_every_key:
            if not press.is_repeat:
                self.takes_every_key = False
                if not press.is_gamepad and press.key not in RESERVED_KEYS:
                    self._bind(press.key)
        elif press.key in _CLEARING_KEYS and self.menu.cursor < len(self._actions):
            self._clear()
        elif press.menu_direction in (Direction.LEFT, Direction.RIGHT):
            self._slot = (self._slot + 1) % KEYS_PER_ACTION
        else:
            return super().press(press)
        return None

    def draw(self) -> Canvas:
        canvas = super().draw()
        for index, action in enumerate(self._actions):
            for slot, key in enumerate(self.context.preferences.keys[action]):
                text, colour = (key_label(key), CYAN) if key else ("...", GREY)
                if (index, slot) == (self.menu.cursor, self._slot):
                    text, colour = "[?]" if self.takes_every_key else f"[{text}]", YELLOW
                col = _SLOT_COLS[slot] + (KEY_LABEL_LETTERS - len(text)) / 2
                canvas.write(text, col, LIST_ROW + self.spacing * index, colour)
        if self.takes_every_key:
            canvas.centre("press a key, or esc", HINT_ROW, YELLOW)
        else:
            canvas.centre("gamepad: stick or d-pad,", HINT_ROW - 1, PEACH)
            canvas.centre("a, b, x, y and start", HINT_ROW + 0.25, PEACH)
        return canvas

    def _await_key(self) -> None:
        self.takes_every_key = True

    def _bind(self, key: str) -> None:
        self.context.preferences.bind(self._actions[self.menu.cursor], self._slot, key)
        self.context.change()

    def _clear(self) -> None:
        if self.context.preferences.keys[self._actions[self.menu.cursor]][1 - self._slot]:
            self._bind(NO_KEY)
        else:
            self.context.notify("an action needs one key")
