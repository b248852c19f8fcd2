"""The app as a host sees it: events and ticks go in, and pictures, 3D shots and sounds come out."""

from collections.abc import Sequence

from ghosthouse.app.context import WARNING_TICKS, Context
from ghosthouse.app.events import Drag, Grab, InputEvent, Scroll, WindowEvent
from ghosthouse.app.inputs import Inputs, Press
from ghosthouse.app.preferences import Action, cycled
from ghosthouse.app.screens.menu import footer
from ghosthouse.app.screens.screen import Answer, Back, Quit, Screen
from ghosthouse.render.art.palette import PEACH
from ghosthouse.render.view2d.canvas import Canvas
from ghosthouse.render.view2d.screen import SceneCanvas
from ghosthouse.render.view3d.cameras import Camera
from ghosthouse.render.view3d.director import Director
from ghosthouse.render.view3d.shot import Shot
from ghosthouse.render.views import CameraName, View

_NO_3D = "no 3d without opengl 3.3"
_ZOOM_PER_NOTCH = 0.9
_VOLUME_STEPS = {Action.QUIETER: -1, Action.LOUDER: 1}
_REPEATING = (*_VOLUME_STEPS, Action.STEP)


class App:
    """A stack of screens. A host gives it events and ticks, and shows and plays what it gives back.

    The sound is in `context.voices`. The app has ended when `screens` is empty.
    """

    def __init__(self, context: Context, screens: Sequence[Screen]) -> None:
        self.context, self.screens = context, list(screens)
        self._director, self._inputs = Director(Camera()), Inputs(context.preferences)

    def handle(self, event: InputEvent) -> None:
        """Pass an event to the top screen, unless it means the same on every screen."""
        if not self.screens:
            return
        screen = self.screens[-1]
        if event is WindowEvent.CLOSED:
            self.close()
        elif event is WindowEvent.FOCUS_LOST:
            screen.lose_focus()
        elif isinstance(event, Grab | Drag | Scroll):
            self._handle_pointer(screen, event)
        else:
            for press in self._inputs.presses(event):
                if self.screens:
                    self._press(press)

    def tick(self) -> None:
        """Advance the top screen by one tick, a sixtieth of a second."""
        if self.screens:
            self._navigate(self.screens[-1].tick())
            self.context.notice_ticks -= 1

    def picture(self) -> Canvas:
        """Draw the top screen, with any notice."""
        canvas = self.screens[-1].draw()
        if self.context.notice_ticks > 0:
            footer(canvas).centre(self.context.notice, 0.5, PEACH)
        return canvas

    def shot(
        self, picture: Canvas, size: tuple[int, int], ticks: float = 1, early_ticks: float = 0
    ) -> Shot | None:
        """Make the 3D shot that replaces a picture, or None if the picture is to be shown in 2D."""
        self._director.camera.name = self.context.camera
        is_3d = self.context.view == View.THREE_D
        if is_3d and isinstance(picture, SceneCanvas) and picture.has_maze:
            return self._director.shoot(picture, size, ticks, early_ticks)
        return None

    def refuse_3d(self, cause: str) -> None:
        """Go back to 2D and tell the player why, for a host that can't draw shots."""
        if self.context.view == View.THREE_D:
            self.context.view = View.TWO_D
            self.context.notify(_NO_3D, WARNING_TICKS)
            self.context.report(_NO_3D, f"3D needs OpenGL 3.3, so the game stays in 2D: {cause}")

    def close(self) -> None:
        """Close every screen, so that each saves its work."""
        while self.screens:
            self.screens.pop().close()

    def _handle_pointer(self, screen: Screen, event: Grab | Drag | Scroll) -> None:
        """Give the pointer to the camera in 3D, and to the screen in 2D."""
        is_3d, camera = self.context.view == View.THREE_D, self._director.camera
        match event:
            case Scroll(notches):
                screen.scroll(notches)
                if is_3d:
                    camera.drag(0, 0, _ZOOM_PER_NOTCH**notches)
            case Drag(_, motion) if is_3d:
                camera.drag(*motion)
            case Drag(pixel):
                screen.drag(pixel)
            case Grab(pixel) if not is_3d:
                screen.grab(pixel)
        if is_3d and not isinstance(event, Grab):
            self.context.camera = camera.name

    def _press(self, press: Press) -> None:
        screen = self.screens[-1]
        if not press.is_down:
            screen.release(press.key)
        elif press.is_repeat and not press.menu_direction and press.meaning not in _REPEATING:
            return
        elif screen.takes_every_key or not self._try_shortcut(press):
            self._navigate(screen.press(press))

    def _try_shortcut(self, press: Press) -> bool:
        """Act on a key that works on every screen, and say whether it was one."""
        context, preferences = self.context, self.context.preferences
        if press.menu_direction:
            return False
        if press.meaning == Action.FULLSCREEN:
            context.change(fullscreen=not preferences.fullscreen)
        elif press.meaning == Action.MUTE:
            context.change(muted=not preferences.muted)
            context.notify("sound off" if preferences.muted else "sound on")
        elif press.meaning == Action.VIEW:
            context.change_view(view=cycled(View, context.view))
            context.notify(f"{context.view} view")
        elif press.meaning == Action.CAMERA:
            camera = cycled(CameraName, context.camera, 1 if context.view == View.THREE_D else 0)
            context.change_view(view=View.THREE_D, camera=camera)
            context.notify("drag to orbit" if camera == CameraName.ORBIT else f"{camera} camera")
        elif isinstance(press.meaning, Action) and press.meaning in _VOLUME_STEPS:
            context.change_volume(_VOLUME_STEPS[press.meaning])
            context.notify(f"volume {'█' * preferences.volume:.<10}")
        else:
            return False
        return True

    def _navigate(self, answer: Answer) -> None:
        """Open a screen, go back or quit, as the top screen has asked."""
        if isinstance(answer, Screen):
            self.screens.append(answer)
        elif isinstance(answer, Back):
            self.screens.pop().close()
            self.context.voices.stop_all()
        elif isinstance(answer, Quit):
            self.close()
