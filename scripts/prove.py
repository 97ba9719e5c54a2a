"""Run the missing pieces of the proof in results/: python scripts/prove.py --commit COMMIT

The best-looking opening is solved exactly. Every other opening is then proved to cost no less, or
takes its place. Each piece is added to the ledger as it ends, so this can be stopped at any time.
"""

import argparse
import csv
import math
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mastermind import Row, Rules, solver
from mastermind.clues.rows import parse_rows
from mastermind.solver.solving import distinct_openings
from mastermind.solver.strategies.tree import secrets_after, split

ROOT = Path(__file__).parent.parent
NEAR = 0.985
"""A proof of more than this share of a large part's likely total is slow, so it is split."""
WIDTH, LIKELY = 10, 0.9965
"""A search of this width gives a total, of which the least total is about this share."""


class Piece(NamedTuple):
    """A line of the ledger. With a `guess`, it is about that next guess alone."""

    rows: str
    guess: str
    codes: int
    at_least: int
    best: str
    """The next guess of a strategy whose total is `at_least`, if there is one."""
    worst: int
    """The most guesses that this strategy takes, or 0."""
    seconds: float
    commit: str


class Proof:
    """The ledger, and the work that adds to it."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.rules = options, Rules.preset(options.rules)
        self.path = options.folder / f"{options.rules}.csv"
        self.pieces: dict[tuple[str, str], Piece] = {}
        self.narrow = cache(lambda row: self.solve(row, width=WIDTH))
        if not self.path.exists():
            options.folder.mkdir(parents=True, exist_ok=True)
            self.write(Piece._fields)
        with self.path.open(newline="") as file:
            for line in csv.DictReader(file):
                piece = Piece(
                    **{key: kind(line[key]) for key, kind in Piece.__annotations__.items()}
                )
                self.pieces[piece.rows, piece.guess] = piece

    def run(self) -> None:
        """Prove the optimum, and save the strategy that reaches it."""
        secrets, least = secrets_after(self.rules, ()), math.inf
        openings = {
            guess: {
                str(Row(guess, feedback)): len(part)
                for feedback, part in split(self.rules, guess, secrets).items()
                if feedback.exact < self.rules.pegs
            }
            for guess in distinct_openings(self.rules)
        }
        print("Estimating the openings, which takes a minute or two.", flush=True)
        for guess in sorted(
            openings, key=lambda it: sum(self.narrow(row).total for row in openings[it])
        ):
            total = len(secrets) + self.prove_parts(openings[guess], least - len(secrets))
            print(f"{guess}: {'' if total < least else 'at least '}{total}", flush=True)
            if total < least:
                least = total
                best, worst = str(guess), self.save_strategy(guess, openings[guess], total)
        if not self.is_exact(""):
            seconds = round(sum(it.seconds for it in self.pieces.values() if not it.guess), 1)
            self.add(Piece("", "", len(secrets), least, best, worst, seconds, self.options.commit))

    def prove_parts(self, sizes: dict[str, int], needed: float) -> int:
        """Prove that some parts total at least `needed`, or else find their least total."""
        while sum(map(self.bound, sizes)) < needed:
            waiting = sorted((row for row in sizes if not self.is_exact(row)), key=sizes.get)
            if not waiting:
                break
            while waiting and sum(map(self.bound, sizes)) < needed:
                likely = {row: round(self.narrow(row).total * LIKELY) for row in waiting}
                slack = sum(likely.get(row) or self.bound(row) for row in sizes) - needed
                # The work grows steeply with size, so the largest parts get most of the slack.
                share = sizes[waiting[0]] ** 4 / sum(sizes[row] ** 4 for row in waiting)
                row = waiting.pop(0)
                target = likely[row] - slack * share
                target = math.inf if waiting and target > likely[row] - 2 else target
                self.prove_part(row, sizes[row], round(min(target, self.narrow(row).total + 1)))
        return sum(map(self.bound, sizes))

    def prove_part(self, row: str, size: int, target: int) -> None:
        """Prove that a part costs at least `target`, or else find its least total."""
        narrow = self.narrow(row)
        if size < self.options.split or target < NEAR * narrow.total:
            self.prove(row, "", size, target)
            return
        guesses = distinct_openings(self.rules, parse_rows(self.rules, [row]))
        pieces = []
        for guess in dict.fromkeys([narrow.strategy.root.guess, *guesses]):
            pieces.append(self.prove(row, str(guess), size, target))
            target = min(target, pieces[-1].at_least)
        found = ((it.best, it.worst) for it in pieces if it.best and it.at_least == target)
        seconds = round(sum(piece.seconds for piece in pieces), 1)
        self.add(Piece(row, "", size, target, *next(found, ("", 0)), seconds, self.options.commit))

    def prove(self, row: str, guess: str, size: int, target: int) -> Piece:
        """Run one piece, unless the ledger already says as much."""
        known = self.pieces.get((row, guess))
        if known and (known.best or known.at_least >= target):
            return known
        started = time.process_time()
        try:
            solution = self.solve(row, opening=guess or None, below=max(target, 1))
            found = solution.total, str(solution.strategy.root.guess), solution.worst
        except solver.NoStrategyError as error:
            found = error.lower, "", 0
        seconds = round(time.process_time() - started, 1)
        return self.add(Piece(row, guess, size, *found, seconds, self.options.commit))

    def save_strategy(self, opening, sizes: dict[str, int], total: int) -> int:
        """Build the strategy from the ledger's best guesses, and return its worst case."""
        path = self.path.with_suffix(".knuth")
        if path.exists() and (saved := solver.verify(solver.load(path))).total <= total:
            return saved.worst
        root = solver.Node(opening)
        for row in sizes:
            piece = self.pieces[row, ""]
            part = self.solve(row, opening=piece.best, below=piece.at_least + 1).strategy
            root.next[part.after[0].feedback] = part.root
        solver.save(solver.Strategy(self.rules, root), path)
        return 1 + max(self.pieces[row, ""].worst for row in sizes)

    def solve(self, row: str, **limits) -> solver.Solution:
        """Search the position after a row. Every search in this process shares one memo."""
        machine = {"threads": self.options.threads, "memory": self.options.memory}
        return solver.solve(self.rules, "optimal", after=[row], **machine, **limits)

    def bound(self, row: str) -> int:
        """What the ledger says that a part costs at least."""
        return self.pieces[row, ""].at_least if (row, "") in self.pieces else 0

    def is_exact(self, row: str) -> bool:
        """Does the ledger have a part's least total?"""
        return (row, "") in self.pieces and bool(self.pieces[row, ""].best)

    def add(self, piece: Piece) -> Piece:
        """Add a piece to the ledger. A later line for the same piece replaces an earlier one."""
        self.pieces[piece.rows, piece.guess] = piece
        self.write(piece)
        print(piece.rows, piece.guess, "is" if piece.best else ">=", piece.at_least, flush=True)
        if self.options.coach and piece.best and not piece.guess:
            self.write_for_coach()
        return piece

    def write_for_coach(self) -> None:
        """Copy the positions that are solved to the file that ships with the coach."""
        with (self.options.coach / self.path.name).open("w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(
                [it.rows, it.at_least, it.best, it.worst]
                for it in self.pieces.values()
                if it.best and not it.guess
            )

    def write(self, cells) -> None:
        """Add a line to the file."""
        with self.path.open("a", newline="") as file:
            csv.writer(file, lineterminator="\n").writerow(cells)


def main() -> None:
    """Read the options, and run."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", required=True, help="the commit of the installed solver")
    parser.add_argument("--rules", default="super")
    parser.add_argument("--folder", type=Path, default=ROOT / "results")
    parser.add_argument("--coach", type=Path, help="also copy the solved positions to this folder")
    parser.add_argument("--split", type=int, default=5000, help="split parts of so many codes")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--memory", type=int, default=4096, metavar="MB")
    try:
        Proof(parser.parse_args()).run()
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. The same command goes on from the ledger.\n")


if __name__ == "__main__":
    main()
