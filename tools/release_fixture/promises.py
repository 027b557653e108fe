"""What a release promises to keep: its migrations as they are, and its public names."""

import hashlib
import inspect
import os
import re
import runpy
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from unittest import mock

from django.conf import settings
from django.core.management import CommandParser, get_commands, load_command_class
from django.urls import URLPattern, URLResolver, get_resolver
from django.utils.module_loading import import_string

from ops import environment, provider_settings

FUNCTIONS = (
    "games.rules.score",
    "games.solver.make_puzzle",
    "games.solver.next_guess",
    "leagues.rules.bracket",
    "leagues.rules.round_robin",
    "leagues.rules.swiss_round",
)
# Those that the manual names, or that mail, a card, a calendar or a shared link can hold.
ADDRESSES = """
    /  /rules/  /check/  /try/  /daily/  /practice/  /privacy/  /privacy/pupils/
    /puzzles/  /puzzles/crack/*/*/*/  /puzzles/wrong-clue/*/*/*/  /puzzles/count/*/*/
    /puzzles/sheets/  /puzzles/sheets/print/
    /admin/  /healthz  /live/
    /accounts/signup/  /accounts/login/  /accounts/confirm-email/*/  /accounts/password/reset/
    /accounts/password/reset/key/*-*/  /accounts/with/*/callback/  /settings/  /setup/*/  /u/*
    /challenge/  /challenge/*/  /play/  /leaderboard/
    /game/*/  /game/*/review/  /game/*/cases/  /match/*/  /players/*/
    /cases/  /cases/*/  /teams/*/  /teams/join/*/
    /card/  /card/scan/*/  /schools/join/*/  /schools/league-invitation/*/
    /leagues/*/  /leagues/*/organise/  /leagues/*/projector/  /leagues/enter/*/
    /leagues/public/*/  /leagues/public/*/cross-table/  /leagues/public/*/fixtures/
    /leagues/public/*/projector/  /leagues/feed/*.ics  /leagues/feed/*/*.ics
"""
PLACEHOLDER = re.compile(r"\(\?P<[^)]*\)|<[^>]*>")


def migration_checksums() -> dict[str, str]:
    """Read as text, so that a checkout's line ends do not count."""
    return {
        path.relative_to(settings.BASE_DIR).as_posix(): hashlib.sha256(
            path.read_text("utf-8").encode()
        ).hexdigest()
        for path in sorted(Path(settings.BASE_DIR).glob("*/migrations/[0-9]*.py"))
    }


def names_on_offer() -> dict[str, list[str]]:
    """All that today's code has of each kind. Only some of the addresses are promised."""
    return {
        "commands": sorted(_commands()),
        "settings": sorted(_settings()),
        "functions": list(_functions()),
        "addresses": sorted(_addresses(get_resolver().url_patterns)),
    }


def public_names() -> dict[str, list[str]]:
    return names_on_offer() | {"addresses": sorted(ADDRESSES.split())}


def _commands() -> Iterator[str]:
    for script in Path(settings.BASE_DIR).glob("scripts/*"):
        if script.suffix in ("", ".cmd"):  # The rest are what these run.
            yield f"scripts/{script.name}"
    for name, app in get_commands().items():
        if Path(import_module(app).__path__[0]).parent != settings.BASE_DIR:
            continue
        yield name
        parser = CommandParser(add_help=False)
        load_command_class(app, name).add_arguments(parser)
        for action in parser._actions:
            yield from (f"{name} {each}" for each in action.option_strings or [action.dest.upper()])


def _settings() -> set[str]:
    """The variables that the settings read as they load."""
    with (
        mock.patch.dict(os.environ, DATA_DIR=str(settings.DATA_DIR)),
        mock.patch.object(environment, "text", wraps=environment.text) as read,
        mock.patch.object(provider_settings, "text", read),
    ):
        runpy.run_path(str(Path(settings.BASE_DIR, "config", "settings.py")))
    return {call.args[0] for call in read.call_args_list}


def _functions() -> Iterator[str]:
    for path in FUNCTIONS:
        yield path
        parameters = inspect.signature(import_string(path)).parameters.values()
        for number, each in enumerate(parameters, start=1):
            place = "keyword" if each.kind == each.KEYWORD_ONLY else f"argument {number}"
            yield f"{path}, {place}: {each.name}"


def _addresses(patterns: Iterable[URLPattern | URLResolver], prefix: str = "/") -> Iterator[str]:
    for entry in patterns:
        address = prefix + PLACEHOLDER.sub("*", str(entry.pattern).strip("^$"))
        if isinstance(entry, URLResolver):
            yield from _addresses(entry.url_patterns, address)
        else:
            yield address
