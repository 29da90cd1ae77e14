"""The `aforesaid` command. Each subcommand is one module here, with a function `command` or a typer `app`."""

import importlib
import sys
import warnings
from collections.abc import Sequence
from typing import Annotated

import typer

import aforesaid
from aforesaid.cli import console

COMMANDS = (
    "resolve",
    "rewrite",
    "find",
    "chunks",
    "stream",
    "convert",
    "batch",
    "serve",
    "score",
    "evaluate",
    "adapt",
    "train",
    "data",
)

INTERRUPTED = 130  # the codes that a shell gives for SIGINT and SIGPIPE
BROKEN_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and give its exit code. Whatever goes wrong is one line on standard error."""
    arguments = list(sys.argv[1:] if arguments is None else arguments) or ["--help"]
    console.prepare_streams()
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: console.warn(str(message))
            code = _run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        console.discard_output()
        return BROKEN_PIPE
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except typer.TyperException as error:
        named = [word for word in arguments[:1] if word in COMMANDS]
        console.say(f"{error.format_message().rstrip('.')}; see '{' '.join(['aforesaid', *named])} --help'")
        return console.FAILED
    except Exception as error:
        console.report(error)
        return console.FAILED
    return code


def _run(arguments: list[str]) -> int:
    """Import only the command that is asked for. Help and a misspelt name need them all."""
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(_top_level)
    wanted = () if arguments[0] == "--version" else arguments[:1] if arguments[0] in COMMANDS else COMMANDS
    for name in wanted:
        module = importlib.import_module(f"{__name__}.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name, short_help=(module.command.__doc__ or "").partition("\n")[0])(module.command)
    group = typer.main.get_command(app)
    try:
        with group.make_context("aforesaid", list(arguments)) as context:
            group.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    return 0


def _print_version(asked: bool) -> None:
    if asked:
        print(f"aforesaid {aforesaid.__version__}")
        raise typer.Exit


def _top_level(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    """Say what the words in an English conversation refer to. Start with: aforesaid resolve chat.txt"""
