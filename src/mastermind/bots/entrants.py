"""From what is typed on the command line to a bot that can play."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

from mastermind import solver
from mastermind.bots.process import BotProcess, Forfeit
from mastermind.coach.guessers import GUESSERS, make_guesser
from mastermind.core.errors import MastermindError, quoted
from mastermind.core.players import Guesser
from mastermind.core.rules import Rules


@dataclass
class Registrar:
    """Makes bots for one contest. Their processes end when `cleanup` closes."""

    rules: Rules
    seed: int
    timeout: float
    cleanup: ExitStack
    progress: Callable[[solver.Progress], None]

    def admit(self, name: str) -> Guesser:
        """The bot that `name` stands for. One that cannot possibly play is bad input."""
        if name.lower() in GUESSERS:
            return make_guesser(name.lower(), self.rules, self.seed, self.progress)
        if name.lower().endswith(".json") and (Path(name).is_file() or " " not in name):
            return self._strategy(name)
        if function := re.fullmatch(r"(.+\.py):(\w+)", name):
            if not Path(function[1]).is_file():
                raise MastermindError(f"there is no file {function[1]}")
            host = [sys.executable, "-P", "-m", "mastermind.bots.host"]
            return self._start(
                name, BotProcess([*host, *function.groups()], self.timeout, greets=True)
            )
        return self._start(name, BotProcess(_command(name), self.timeout))

    def _strategy(self, path: str) -> Guesser:
        strategy = solver.load(path)
        options = [
            f"--pegs {each.pegs} --colors {each.colors} --repeats {each.repeats}"
            for each in (strategy.rules, self.rules)
        ]
        if options[0] != options[1]:
            raise MastermindError(f"{path} is for other rules: add {options[0]}")
        return strategy

    def _start(self, name: str, process: BotProcess) -> Guesser:
        self.cleanup.enter_context(closing(process))
        try:
            process.start()
        except Forfeit as error:
            raise MastermindError(f"{name} {error}") from None
        return process


def _command(name: str) -> list[str]:
    # A program's path may hold spaces, and a bare file name means the one in this folder.
    if program := shutil.which(Path(name).absolute()):
        return [str(program)]
    try:
        words = shlex.split(name, posix=os.name == "posix")
    except ValueError as error:
        raise MastermindError(f"{quoted(name)} cannot be read as a command: {error}") from None
    if words and shutil.which(words[0]):
        return words
    if name.endswith(".py"):
        raise MastermindError(
            f'name the function, as in {name}:guess, or a command, as in "python {name}"'
        )
    raise MastermindError(
        f"{quoted(name)} is not a bot: give FILE.py:FUNCTION, a strategy's .json file, a program, "
        f"or one of {', '.join(GUESSERS)}"
    )
