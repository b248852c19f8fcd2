"""`ghosthouse learn`: listing, showing and exporting lessons."""

from typing import Annotated

from typer import Argument, Option

from ghosthouse.base.errors import GhosthouseError
from ghosthouse.cli import options
from ghosthouse.cli.play import run_window, viewer_context
from ghosthouse.cli.terminal import command, print_json, progress_bar, tell


def learn(
    name: Annotated[
        str | None, Argument(help="A lesson's name or number.", metavar="[NAME]")
    ] = None,
    listing: Annotated[bool, Option("--list", help="Name the lessons.")] = False,
    out: options.Out = None,
    scale: options.Scale = 2,
    view: options.View = None,
    camera: options.Camera = None,
    json: options.Json = False,
) -> None:
    """Lessons in how the ghosts think. With no display, --out renders one."""
    from ghosthouse.lessons.catalogue import find_lesson

    lesson, viewpoint = find_lesson(name) if name else None, options.viewpoint(view, camera, scale)
    if listing or json:
        _print_list(json)
        return
    if out:
        from ghosthouse.lessons.export import export_lesson

        if lesson is None:
            raise GhosthouseError("--out needs a lesson. Name one of those that --list gives.")
        with progress_bar("Exporting", keep=False) as show:
            export_lesson(lesson, out, viewpoint, show)
        tell(f"Wrote {out}")
        return

    from ghosthouse.app.screens.lessons import LessonsScreen, teach
    from ghosthouse.desktop.window import has_display
    from ghosthouse.jit import no_waiting

    if not has_display():
        _print_list(as_json=False)
        tell(f"There is no display. Render one: {command()} learn {name or 'pinky'} --out x.gif")
        return
    context = viewer_context(viewpoint.view, viewpoint.camera)
    with no_waiting():
        menu = LessonsScreen(context)
        run_window(context, [menu, teach(context, lesson)] if lesson else [menu])


def _print_list(as_json: bool) -> None:
    from ghosthouse.lessons.catalogue import lessons

    if as_json:
        print_json([{"name": name, "title": lesson.title} for name, lesson in lessons().items()])
    else:
        for number, (name, lesson) in enumerate(lessons().items(), start=1):
            print(f"{number:2}  {name:15}{lesson.title}")
