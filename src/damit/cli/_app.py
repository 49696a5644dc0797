"""The group of commands."""

import click

from . import INTERRUPTED
from ._check import check
from ._edition import edition
from ._play import play
from ._replay import replay
from ._serve import serve
from ._simulate import simulate
from ._vectors import vectors


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would make it status 1
            ctx.exit(INTERRUPTED)


@click.group(
    cls=_Commands,
    commands=[play, replay, simulate, edition, check, serve, vectors],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="damit")
def app() -> None:
    """The rules of the card game Dam it!: play them, or check a port of them.

    The tree values and dam points of the built-in editions are provisional. They are not the
    publisher's; `damit edition` prints them, for you to replace.
    """
