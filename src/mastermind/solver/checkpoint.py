"""Saving a search, so that it can resume."""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from mastermind.solver.engine import Goal
from mastermind.solver.files import write_atomically
from mastermind.solver.ledger import Opening
from mastermind.solver.subproblems import Outcome

_VERSION = 1
"""Raise this when the order of guesses or parts changes: old files then go unread."""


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
