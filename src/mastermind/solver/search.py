"""The search for a whole strategy: the first two guesses, and handing out what lies below them."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from pathlib import Path

import numpy as np

from mastermind.core.rules import counted
from mastermind.solver.checkpoint import Checkpoint
from mastermind.solver.codes import all_secrets
from mastermind.solver.engine import Engine, Goal
from mastermind.solver.ledger import Opening, Part, progress_of
from mastermind.solver.lines import to_array, to_solution
from mastermind.solver.measures import IMPOSSIBLE
from mastermind.solver.solution import NoStrategyError, Progress, SearchInterrupted, Solution
from mastermind.solver.space import aligned, indexes_in
from mastermind.solver.subproblems import Outcome, Subproblem, settle
from mastermind.solver.waiting import POLL_SECONDS, patiently, run_kernels

_SAVE_SECONDS = 1.0
_SMALL_WORK = 2_000_000
"""Replies are batched up to this many (candidate, guess) pairs, to be worth the handing out."""

Batch = tuple[Part, list[int], int]


class Search:
    """One search, from nothing or from its checkpoint, to the best strategy."""

    def __init__(
        self,
        goal: Goal,
        executor: Executor,
        workers: int,
        folder: Path | None,
        report: Callable[[Progress], None],
    ) -> None:
        self.goal, self.executor, self.workers, self.report = goal, executor, workers, report
        self.folder = folder
        self.checkpoint: Checkpoint | None = None
        self.stop = aligned((1,), np.uint8)
        self.openings: list[Opening] = []
        self.stage = "Searching"
        self.saved_at = self.reported_at = time.monotonic()

    def run(self) -> Solution:
        """Search to the end."""
        try:
            self._begin()
            for opening in self.openings:
                self._decide(opening)
        except KeyboardInterrupt:
            self.stop[0] = 1
            self._save()
            raise SearchInterrupted(self._best_solution(optimal=False)) from None
        finally:
            self.stop[0] = 1
        if self.checkpoint:
            self.checkpoint.remove()
        solution = self._best_solution(optimal=not self.goal.width)
        if solution is None:
            limit = counted(self.goal.max_guesses, "guess")
            doubt = "was found at this width, though one may exist" if self.goal.width else "exists"
            raise NoStrategyError(f"no strategy that always wins within {limit} {doubt}")
        return solution

    def _begin(self) -> None:
        self.engine = run_kernels(
            lambda: Engine(self.goal, self.stop).loaded(),
            lambda stage: self.report(Progress(stage)),
        )
        self.secrets = indexes_in(self.engine.space, all_secrets(self.goal.rules))
        options = patiently(lambda: self.engine.options([], self.secrets), self._tick)
        self.openings = [
            Opening(guess, guess in self.secrets, floor, len(self.secrets))
            for guess, floor in options
        ]
        if self.folder:
            self._resume(Checkpoint(self.folder, self.goal))
        if self.openings and all(opening.upper == IMPOSSIBLE for opening in self.openings):
            self._find_a_first_strategy(self.openings[0])

    def _resume(self, checkpoint: Checkpoint) -> None:
        known = checkpoint.read()
        for opening in self.openings:
            if opening.guess in known:
                self.stage = "Resuming the search"
                for part, learned in zip(self._parts(opening), known[opening.guess], strict=True):
                    part.learn(*learned)
        # Only now is it safe to save: earlier, the file would have been replaced by less.
        self.checkpoint = checkpoint

    def _parts(self, opening: Opening) -> list[Part]:
        """An opening's parts, which are listed when they are first needed."""

        def list_parts() -> list[Part]:
            sets = self.engine.split(opening.guess, self.secrets)
            return [
                Part(members, dict(self.engine.options([opening.guess], members)))
                for members in sets
            ]

        if opening.parts is None:
            opening.parts = patiently(list_parts, self._tick)
        return opening.parts

    def _find_a_first_strategy(self, opening: Opening) -> None:
        """Play the most promising guess everywhere, to have something to beat or fall back on."""
        parts = [part for part in self._parts(opening) if part.bounds and not part.lines]
        batches = ((part, list(part.bounds)[:1], IMPOSSIBLE) for part in parts)
        for part, _, outcome in self._hand_out(self.goal._replace(width=1), opening, batches):
            # A narrower search proves nothing about a wider one, so only its lines are kept.
            part.learn([], outcome._replace(bounds=[]))

    def _decide(self, opening: Opening) -> None:
        """Find the opening's best strategy, or show that an earlier opening is no worse.

        Each round asks every part to prove its share of the gap between the bounds. Proving a
        little of each is far cheaper than solving some outright and proving all the rest of one.
        """
        earlier = self.openings[: self.openings.index(opening)]
        rival = min([IMPOSSIBLE, *(other.upper for other in earlier)])
        if opening.floor >= rival:
            return
        everything = self._parts(opening)
        while opening.lower < rival:
            parts = [part for part in everything if self._open_replies(part, IMPOSSIBLE)]
            if not parts:
                return
            gap, size = rival - opening.lower, sum(len(part.members) for part in parts)
            targets = [(part, part.lower - (-gap * len(part.members) // size)) for part in parts]
            batches = self._batches(targets)
            for part, replies, outcome in self._hand_out(self.goal, opening, batches):
                part.learn(replies, outcome)
                if part.lower >= IMPOSSIBLE:
                    return

    def _open_replies(self, part: Part, target: int) -> list[int]:
        return [
            reply
            for reply, need in part.to_beat().items()
            if part.bounds[reply] < min(need, target)
        ]

    def _batches(self, targets: list[tuple[Part, int]]) -> Iterator[Batch]:
        """A round's work, made as it is asked for so that each batch has the latest budget."""
        for part, target in sorted(targets, key=lambda pair: -len(pair[0].members)):
            replies = self._open_replies(part, target)
            size = max(1, _SMALL_WORK // (len(part.members) * len(self.engine.space.codes)))
            for start in range(0, len(replies), size):
                batch = replies[start : start + size]
                budget = min(target, part.to_beat()[batch[0]])
                if batch := [reply for reply in batch if part.bounds[reply] < budget]:
                    yield part, batch, budget

    def _hand_out(
        self, goal: Goal, opening: Opening, batches: Iterator[Batch]
    ) -> Iterator[tuple[Part, list[int], Outcome]]:
        """Keep the workers busy, and yield each outcome as it comes."""
        running: dict[Future[Outcome], tuple[Part, list[int]]] = {}
        try:
            while True:
                while len(running) < self.workers and (batch := next(batches, None)):
                    part, replies, budget = batch
                    subproblem = Subproblem(
                        goal, opening.guess, part.members, replies, budget, self.stop
                    )
                    running[self.executor.submit(settle, subproblem)] = part, replies
                if not running:
                    return
                for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                    yield *running.pop(future), future.result()
                self._tick()
        finally:
            for future in running:
                future.cancel()

    def _tick(self) -> None:
        now = time.monotonic()
        if now - self.saved_at > _SAVE_SECONDS:
            self._save()
        if now - self.reported_at > POLL_SECONDS and self.openings:
            self.reported_at = now
            self.report(progress_of(self.stage, self.openings))

    def _save(self) -> None:
        if self.checkpoint:
            started = time.monotonic()
            try:
                self.checkpoint.write(self.openings)
            except OSError:
                self.stage, self.checkpoint = "Searching, but unable to save progress", None
            # However large the file grows, saving takes a small share of the time.
            self.saved_at = time.monotonic() + 50 * (time.monotonic() - started)

    def _best_solution(self, *, optimal: bool) -> Solution | None:
        best = min(self.openings, key=lambda opening: opening.upper, default=None)
        if best is None or best.upper == IMPOSSIBLE:
            return None
        return to_solution(self.goal.rules, to_array(best.lines()), optimal=optimal)
