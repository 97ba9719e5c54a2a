"""What a search knows about the first two guesses. This is all that it needs in order to resume."""

import json
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mastermind.solver.codes import Indexes
from mastermind.solver.engine import Goal
from mastermind.solver.files import write_atomically
from mastermind.solver.lines import Lines
from mastermind.solver.measures import IMPOSSIBLE
from mastermind.solver.subproblems import Outcome

_VERSION = 1


@dataclass
class Part:
    """The secrets that give an opening one feedback."""

    members: Indexes
    bounds: dict[int, int]
    """A lower bound on the total for each second guess, the most promising first."""
    lines: Lines = field(default_factory=list)
    """The best way found to play on, if any."""
    upper: int = IMPOSSIBLE

    @property
    def lower(self) -> int:
        """No way to play on costs less."""
        return min([self.upper, *self.bounds.values()])

    def to_beat(self) -> dict[int, int]:
        """For each reply, the total that it must stay below to become the best.

        Ties go to the more promising reply, so the order in which threads finish changes nothing.
        """
        tie, needs = bool(self.lines), {}
        for reply in self.bounds:
            tie = tie and reply != self.lines[0][0]
            needs[reply] = self.upper + tie
        return needs

    def learn(self, replies: list[int], outcome: Outcome) -> None:
        """Take in a finished subproblem."""
        for reply, bound in zip(replies, outcome.bounds, strict=True):
            self.bounds[reply] = max(self.bounds[reply], bound)
        if outcome.lines:
            total = sum(map(len, outcome.lines))
            if total < self.to_beat()[outcome.lines[0][0]]:
                self.lines, self.upper = outcome.lines, total


@dataclass
class Opening:
    """A first guess. Its parts are None until it is looked into."""

    guess: int
    can_win: bool
    floor: int
    secrets: int
    parts: list[Part] | None = None

    @property
    def lower(self) -> int:
        """No strategy that opens this way costs less."""
        return (
            self.floor
            if self.parts is None
            else self.secrets + sum(part.lower for part in self.parts)
        )

    @property
    def upper(self) -> int:
        """The total of the best strategy found that opens this way."""
        if self.parts is None:
            return IMPOSSIBLE
        return min(IMPOSSIBLE, self.secrets + sum(part.upper for part in self.parts))

    def lines(self) -> Lines:
        """That strategy."""
        rest = [[self.guess, *line] for part in self.parts or [] for line in part.lines]
        return [[self.guess]] * self.can_win + rest


class Checkpoint:
    """A file of bounds and best lines, named for what is searched for."""

    def __init__(self, folder: Path, goal: Goal) -> None:
        rules = goal.rules
        size = f"{rules.pegs}x{rules.colors}-{rules.repeats}"
        self.path = folder / f"v{_VERSION}-{size}-width{goal.width}-limit{goal.max_guesses}.json"

    def read(self) -> dict[int, list[tuple[list[int], Outcome]]]:
        """For each opening, what had been learned of each part. A damaged file teaches nothing."""
        with suppress(OSError, ValueError, KeyError, TypeError):
            document = json.loads(self.path.read_bytes())
            if document["checksum"] == _checksum(document["openings"]):
                return {
                    guess: [(replies, Outcome(bounds, lines)) for replies, bounds, lines in parts]
                    for guess, parts in document["openings"]
                }
        return {}

    def write(self, openings: list[Opening]) -> None:
        """Save what is known."""
        known = [
            [
                opening.guess,
                [
                    [list(part.bounds), list(part.bounds.values()), part.lines]
                    for part in opening.parts
                ],
            ]
            for opening in openings
            if opening.parts is not None
        ]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(self.path, json.dumps({"checksum": _checksum(known), "openings": known}))

    def remove(self) -> None:
        """Forget a search that has finished."""
        with suppress(OSError):
            self.path.unlink()


def _checksum(known: Any) -> int:
    return zlib.crc32(json.dumps(known).encode())
