"""The screen that shows the keys and rebinds them."""

from functools import partial

from ghosthouse.app.context import Context
from ghosthouse.app.inputs import RESERVED_KEYS, Press
from ghosthouse.app.preferences import (
    KEYS_PER_ACTION,
    NO_KEY,
    PRACTICE_ACTIONS,
    Action,
    Preferences,
    key_label,
)
from ghosthouse.app.screens.menu import Item, MenuScreen
from ghosthouse.app.screens.screen import Answer
from ghosthouse.base.geometry import Direction
from ghosthouse.render.view2d.buttons import BUTTON_GAP, Button, draw_button
from ghosthouse.render.view2d.canvas import Box, Canvas, sentence

_SLOT_WIDTH = 54
_CLEARING_KEYS = ("backspace", "delete")
_PLAY_KEYS = tuple(action for action in Action if action not in PRACTICE_ACTIONS)
_STEERING = (Action.UP, Action.LEFT, Action.DOWN, Action.RIGHT)


def steering_keys(preferences: Preferences) -> list[str]:
    """Name the two sets of keys that steer, each in the order of WASD."""
    sets = zip(*(preferences.keys[way] for way in _STEERING), strict=True)
    return ["".join(key_label(key)[:1] for key in keys) for keys in sets]


class KeysScreen(MenuScreen):
    """Lists the actions and rebinds their keys. Left and right pick one of an action's two."""

    help_line = "Enter changes a key. Delete clears it."

    def __init__(self, context: Context, actions: tuple[Action, ...] = _PLAY_KEYS) -> None:
        self._actions = actions
        items = [
            Item(sentence(action), self._await_key, draw_more=partial(self._draw_slots, index))
            for index, action in enumerate(actions)
        ]
        if actions == _PLAY_KEYS:
            items.append(Item("Practice keys", lambda: KeysScreen(context, PRACTICE_ACTIONS)))
        items.append(Item("Reset all", lambda: context.change(keys=Preferences().keys)))
        super().__init__(context, "Keys", items)
        self._slot, self._awaited = 0, actions[0]

    def press(self, press: Press) -> Answer:
        if self.takes_every_key:
            if not press.is_repeat:
                self.takes_every_key = False
                if press.is_on_keyboard and press.key not in RESERVED_KEYS:
                    self._bind(self._awaited, press.key)
        elif press.key in _CLEARING_KEYS and self.menu.cursor < len(self._actions):
            self._clear(self._actions[self.menu.cursor])
        elif press.menu_direction in (Direction.LEFT, Direction.RIGHT):
            self._slot = (self._slot + 1) % KEYS_PER_ACTION
        else:
            return super().press(press)
        return None

    def hint(self) -> str:
        if self.takes_every_key:
            return f"Press a key for {self._awaited}, or Esc."
        return "A gamepad has its stick or d-pad, A, B, X, Y and Start."

    def _draw_slots(self, index: int, row: Canvas) -> float:
        action, pitch = self._actions[index], _SLOT_WIDTH + BUTTON_GAP
        for slot, key in enumerate(self.context.preferences.keys[action]):
            is_chosen = (index, slot) == (self.menu.cursor, self._slot)
            is_awaited = self.takes_every_key and (action, slot) == (self._awaited, self._slot)
            text = "?" if is_awaited else key_label(key)
            left = row.width - (KEYS_PER_ACTION - slot) * pitch + BUTTON_GAP
            button = Button(text, partial(self._await_key, index, slot), is_chosen)
            draw_button(row, Box(left, 1, _SLOT_WIDTH, row.height - 2), button)
        return KEYS_PER_ACTION * pitch

    def _await_key(self, index: int | None = None, slot: int = 0) -> None:
        if index is not None:
            self.menu.cursor, self._slot = index, slot
        self.takes_every_key, self._awaited = True, self._actions[self.menu.cursor]

    def _bind(self, action: Action, key: str) -> None:
        self.context.preferences.bind(action, self._slot, key)
        self.context.change()

    def _clear(self, action: Action) -> None:
        if self.context.preferences.keys[action][1 - self._slot]:
            self._bind(action, NO_KEY)
        else:
            self.context.notify("An action needs one key")
