"""The group of commands."""

from importlib import import_module

import click

from ._signals import INTERRUPTED

# Each is the function of that name in the module of that name, such as `_play.play`.
COMMANDS = ("play", "replay", "simulate", "edition", "check", "serve", "vectors")


class _Commands(click.Group):
    """Imports only the command that runs, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"._{cmd_name}", __package__), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # click would make it status 1
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="damit")
def app() -> None:
    """The rules of the card game Dam it!: play them, or check a port of them.

    The tree values and dam points of the built-in editions are provisional. They are not the
    publisher's; `damit edition` prints them, for you to replace.
    """
