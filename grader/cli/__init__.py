"""The command line: the only part that prints or exits."""

import gc
import importlib
import io
import os
import sys
from functools import cache

import click

from grader import __version__
from grader.cli.bug_log import logging_bugs
from grader.support.errors import GraderFault, InputError
from grader.support.text import printable

FELL_SHORT, BAD_INPUT, NO_SCORE, INTERRUPTED = 1, 2, 3, 130
_COMMANDS = (
    "grade",
    "review",
    "decisions",
    "export",
    "term",
    "check",
    "solve",
    "suite",
    "init",
    "learn",
    "presets",
    "doctor",
)
_FOR_MAZES = ("solve", "presets")


@cache
def _imported(name: str) -> click.Command:
    """Imports and results make many objects and no garbage, so little time goes into looking for any."""
    gc.set_threshold(0)
    command: click.Command = getattr(
        importlib.import_module(f"grader.cli.maze.{name}" if name in _FOR_MAZES else f"grader.cli.{name}"), name
    )
    gc.freeze()
    gc.set_threshold(50_000)
    return command


class _Commands(click.Group):
    """A command's module is imported only when it is used, which keeps every start quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _imported(cmd_name) if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        with logging_bugs() as log:
            try:
                return self._invoke_and_explain(ctx)
            except (click.ClickException, click.Abort, click.exceptions.Exit):
                raise
            except Exception as error:
                log.stopped_by(error)
                ctx.exit(NO_SCORE)

    def _invoke_and_explain(self, ctx: click.Context) -> object:
        """Each failure that we expect gets its message and exit status."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # the reader has seen enough, as `head` does
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)
        except (InputError, GraderFault, OSError) as error:
            click.echo(printable(f"Error: {error}"), err=True)
            is_users = isinstance(
                error, InputError | PermissionError | FileNotFoundError | FileExistsError | NotADirectoryError
            )
            ctx.exit(BAD_INPUT if is_users else NO_SCORE)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="mazegrade")
def main() -> None:
    """Grade programming assignments, and say what is wrong."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a legacy console lacks some characters
            stream.reconfigure(errors="replace")
