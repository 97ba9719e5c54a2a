"""Runs a Python function as a bot that speaks the arena's protocol: `-m` this, FILE, NAME."""

import functools
import importlib.util
import json
import os
import sys
import traceback
from pathlib import Path
from typing import Any, TextIO

from mastermind.core.errors import MastermindError
from mastermind.core.pegs import Code
from mastermind.core.players import Guesser
from mastermind.core.rules import Rules
from mastermind.core.scoring import Feedback, Row

_cached_rules = functools.cache(Rules)


def main(path: Path, name: str) -> None:
    """Say whether the bot loaded, and then answer requests until there are no more."""
    requests, replies = _take_over_the_streams()
    try:
        bot = _load(path, name)
    except Exception as error:
        print(json.dumps({"error": _describe(error, path)}), file=replies, flush=True)
        return
    print("{}", file=replies, flush=True)
    for line in requests:
        print(json.dumps(_answer(bot, json.loads(line), path)), file=replies, flush=True)


def _take_over_the_streams() -> tuple[TextIO, TextIO]:
    """Keep the pipes to the arena from the bot: it reads nothing, and prints to standard error."""
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def _load(path: Path, name: str) -> Guesser:
    # As when the file is run, it may import its neighbors.
    sys.path.insert(0, str(path.resolve().parent))
    spec = importlib.util.spec_from_file_location("mastermind_bot", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    bot: Guesser | None = getattr(module, name, None)
    if not callable(bot):
        raise LookupError(f"there is no function called {name}")
    return bot


def _answer(bot: Guesser, request: dict[str, Any], path: Path) -> dict[str, str]:
    rules = _cached_rules(**request["rules"])
    rows = tuple(
        Row(Code(row["guess"]), Feedback(row["exact"], row["misplaced"])) for row in request["rows"]
    )
    try:
        guess = bot(rules, rows)
    except Exception as error:
        return {"error": f"raised {_describe(error, path)}"}
    try:
        return {"guess": str(guess if isinstance(guess, str) else rules.parse(guess))}
    except MastermindError as error:
        return {"error": f"guessed illegally: {error}"}


def _describe(error: Exception, path: Path) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename).name == path.name]
    return f"{type(error).__name__}: {error}{f' ({path.name}, line {lines[-1]})' if lines else ''}"


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
