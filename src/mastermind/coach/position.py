"""A point in a game, and the best guess there that can be found in a given time."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from ctypes import pointer
from functools import cached_property
from typing import NamedTuple, TypeVar

from mastermind.coach import limits
from mastermind.coach.advice import MOST_SHOWN, Chance, Ranked
from mastermind.coach.figures import Method
from mastermind.coach.proved import look_up, total_from
from mastermind.core.errors import MastermindError
from mastermind.core.numbering import MOST_LISTED
from mastermind.core.pegs import Code
from mastermind.core.rules import Rules
from mastermind.core.scoring import Feedback, Row
from mastermind.solver.deadline import Deadline, Stopped, stop_flag
from mastermind.solver.engine import NO_LIMIT, Engine, Problem, TooDeepError
from mastermind.solver.exact.prover import Memo, Prover, shared_memo
from mastermind.solver.exact.totals import branch_count, even_parts, likely_total
from mastermind.solver.measures import heuristic_measure
from mastermind.solver.native.library import IS_IN_BROWSER
from mastermind.solver.native.structures import LOST, UNBOUNDED
from mastermind.solver.space.codes import Codes
from mastermind.solver.space.guesses import Space, space_for
from mastermind.solver.space.sampling import Candidates, find_candidates

Result = TypeVar("Result")

_MOST_PAIRS = 10_000_000_000
"""How many (guess, candidate) pairs can be scored within a hint's time."""
_MOST_SEARCHED = 150_000 if IS_IN_BROWSER else MOST_LISTED
"""The search needs several hundred bytes for each legal guess."""
_MOST_PROVED_AGAIN = 2_000
"""In a larger position from the ledger, even the best guess alone takes too long to prove."""
_SAMPLE = 5_000
_MEMO_MEGABYTES = 16


class Value(NamedTuple):
    """The outcome of perfect play, summed over the candidates. Lower is better."""

    lost: int
    """The candidates that are not found in the attempts left."""
    guesses: int


class Choice(NamedTuple):
    """A guess, how it was arrived at, and its value if that was proved."""

    guess: Code
    method: Method
    value: Value | None = None


class Position:
    """The candidates after some rows, for one thread. A cancelled `deadline` raises `Stopped`.

    `left` is the attempts that remain. Rows that have used them all up are playing without a limit.
    `later` has any guesses that will be valued here, since they may not be in the list of words.
    """

    def __init__(
        self,
        rules: Rules,
        rows: Sequence[Row],
        deadline: Deadline,
        *,
        is_limited: bool = True,
        later: Iterable[Code] = (),
    ) -> None:
        self.rules, self.rows = rules, rows
        self.codes, self.count, self.precision = self._find_candidates(deadline)
        self.is_listed = self.precision == "exact" and self.count == len(self.codes)
        is_limited = is_limited and len(rows) < rules.attempts
        self.left = rules.attempts - len(rows) if is_limited else NO_LIMIT
        self._played = [*(row.guess for row in rows), *later]
        self._until_cancelled = deadline.untimed()
        self._parts: dict[Code, dict[Feedback, int]] = {}

    def _find_candidates(self, deadline: Deadline) -> Candidates:
        return find_candidates(self.rules, self.rows, deadline)

    @property
    def weight(self) -> int:
        """What a `Value` is summed over. Here each candidate counts once."""
        return self.count

    def chances(self) -> tuple[Chance, ...]:
        """The likeliest candidates, where some are likelier than others."""
        return ()

    def shares(self, guess: Code) -> dict[Feedback, float]:
        """The chance of each feedback to a guess."""
        parts = self.parts(guess)
        total = sum(parts.values())
        return {feedback: size / total for feedback, size in parts.items()}

    def luck(self, row: Row) -> float | None:
        """A figure from 0 to 1 for the luck of the next row, in a game that has one."""
        return None

    def borrow_from(self, later: "Position") -> None:
        """Where a search found fewer codes here than later in the game, use those: they fit too."""
        if self.precision == "at least" and self.count < later.count:
            self.codes, self.count = later.codes, len(later.codes)
            self._parts.clear()

    def few(self) -> tuple[Code, ...]:
        """The candidates, if they are few enough to show."""
        return tuple(self.codes) if self.is_listed and self.count <= MOST_SHOWN else ()

    def parts(self, guess: Code) -> dict[Feedback, int]:
        """How many candidates give a guess each feedback, scaled up where they are a sample."""
        if guess not in self._parts:
            parts, known = self.codes.parts(guess).items(), len(self.codes)
            self._parts[guess] = {feedback: size * self.count // known for feedback, size in parts}
        return self._parts[guess]

    def win_chance(self, guess: Code, value: Value | None) -> float | None:
        """The chance that a guess of this value wins in the attempts left, if that is known."""
        if self.left == NO_LIMIT:
            return None if self.rules.attempts else 1.0
        if value:
            return 1 - value.lost / self.weight
        # A sure win: every part is smaller than the attempts left.
        return 1.0 if self.is_listed and max(self.parts(guess).values()) < self.left else None

    def likely_guesses(self, guess: Code) -> float:
        """Roughly how many guesses are left on average, this one included."""
        parts, spread = self.codes.parts(guess), even_parts(self.rules)
        sizes = (size for feedback, size in parts.items() if feedback.exact < self.rules.pegs)
        return 1 + sum(likely_total(spread, size) for size in sizes) / len(self.codes)

    def best(self, seconds: float) -> Choice:
        """The guess that is proved best within `seconds`, or else a good one."""
        if plain := self._plain_choice():
            return plain
        if known := look_up(self.rules, self.rows, self.left):
            return Choice(known.guess, "exact", Value(0, known.total))
        if not self.can_search:
            is_whole = self.is_listed and self.count <= _SAMPLE
            return Choice(self._among_candidates(1)[0], "heuristic" if is_whole else "estimate")
        if self._is_worth_proving() and (proved := self._prove(self._proved_best, seconds)):
            return proved
        guess, *others = self.promising(2)
        # When symmetry leaves one guess, as before any row without repeats, there is no choice.
        return Choice(guess, "heuristic" if others else "exact")

    def rare_choice(self, best: Choice) -> Code | None:
        """A rare word that is clearly better than `best`, in a game that has rare words."""
        return None

    def value(self, guess: Code, seconds: float) -> Value | None:
        """The value of a guess with perfect play after it, if that is proved within `seconds`."""
        if not self.rows and self.rules.leading_zero and not self.rules.words:
            # Openings with the same pattern of repeats are alike, so one proof serves them all.
            counts = sorted(map(guess.count, set(guess)), reverse=True)
            guess = Code(self.rules.symbols[at] for at, n in enumerate(counts) for _ in range(n))
        if known := self._from_ledger(guess):
            return known.value
        parts = self.parts(guess)
        if self.is_listed and (self.left == 1 or max(parts.values()) == 1):
            missed = sum(size for feedback, size in parts.items() if feedback.exact < len(guess))
            return Value(missed, self.count) if self.left == 1 else Value(0, self.count + missed)
        if not self.can_search:
            return None
        index = self._prover.space.index(guess)
        total = self._prove(lambda: self._prover.total(self._problem, index), seconds)
        return None if total is None else Value(*divmod(total, LOST))

    def ranking(self, most: int, best: Choice, seconds: float) -> tuple[Ranked, ...]:
        """The best guesses, from `best` down. Of guesses that are alike by symmetry, it has one."""
        took_long = self.count > _MOST_PROVED_AGAIN and look_up(self.rules, self.rows, self.left)
        is_provable = best.value and self.can_search and not took_long
        choices = self._best_few_within(most, seconds) if is_provable else None
        if not choices:
            guesses = self.promising(most) if self.can_search else self._among_candidates(most)
            method: Method = "estimate" if best.method == "estimate" else "heuristic"
            choices = [self._from_ledger(each) or Choice(each, method) for each in guesses]
            choices.sort(key=lambda it: (self._expected(it, best), self.likely_guesses(it.guess)))
        others = [each for each in choices if each.guess != best.guess]
        if len(others) == len(choices):
            # The list may hold a guess that is the same as `best` by symmetry. Drop that one.
            sizes = self.parts(best.guess)
            twin = next((each for each in others if self.parts(each.guess) == sizes), None)
            others = [each for each in others if each is not twin]
        return tuple(self._ranked(each, best) for each in [best, *others][:most])

    def choice_of(self, heuristic: str) -> Choice:
        """What a heuristic plays here, as in its whole strategy."""
        if not self.can_search:
            raise MastermindError(
                "too many codes for {strategy} to try every guess on them all", strategy=heuristic
            )
        measure, stop = pointer(heuristic_measure(heuristic, self.count)), stop_flag()
        engine = Engine(self._space, stop, heuristic=measure)
        problem = self._problem._replace(left=NO_LIMIT)
        index = self._until_cancelled.run(lambda: engine.choose(problem), stop)
        return Choice(engine.space.codes[index], "heuristic")

    def _is_worth_proving(self) -> bool:
        """An opening is not, if it is the only one."""
        return bool(self.rows) or limits.is_small(self.rules) or len(self.promising(2)) > 1

    def _proved_best(self) -> Choice:
        """Of equally good guesses, this is one that could be the code, if any could."""
        prover, problem = self._prover, self._problem
        index, total = prover.choose(problem), prover.total(problem)
        if index not in (members := set(problem.members)):
            near = (it for it, bound in prover.options(problem).items() if bound <= total)
            fitting = [it for it in near if it in members]
            totals, _ = prover.try_guesses(problem, fitting, total + 1)
            if total in totals:
                index = fitting[totals.index(total)]
        return Choice(prover.space.codes[index], "exact", Value(*divmod(total, LOST)))

    def _best_few_within(self, most: int, seconds: float) -> list[Choice] | None:
        return self._prove(lambda: self._best_few(most), seconds)

    def _best_few(self, most: int) -> list[Choice]:
        best: list[tuple[int, int]] = []
        bounds, budget = self._prover.options(self._problem), UNBOUNDED
        untried = list(bounds)
        while untried := [it for it in untried if bounds[it] < budget]:
            totals, _ = self._prover.try_guesses(self._problem, untried, budget)
            if totals[-1] < budget:
                best = sorted([*best, (totals[-1], untried[len(totals) - 1])])[:most]
                budget = best[-1][0] if len(best) == most else UNBOUNDED
            del untried[: len(totals)]
        codes = self._prover.space.codes
        return [Choice(codes[index], "exact", Value(*divmod(total, LOST))) for total, index in best]

    def _ranked(self, choice: Choice, best: Choice) -> Ranked:
        (guess, method, value), parts = choice, self.parts(choice.guess)
        return Ranked(
            guess,
            self._expected(choice, best),
            "heuristic" if method == "exact" and not value else method,
            max(parts.values()),
            (self.rules.pegs, 0) in parts,
            self.win_chance(guess, value),
        )

    def _expected(self, choice: Choice, best: Choice) -> float:
        """The guesses left on average. Beside a proved best, only the gap to it is estimated."""
        if choice.value:
            return choice.value.guesses / self.weight
        if not best.value:
            return self.likely_guesses(choice.guess)
        gap = self.likely_guesses(choice.guess) - self.likely_guesses(best.guess)
        return best.value.guesses / self.weight + max(gap, 0)

    def _from_ledger(self, guess: Code) -> Choice | None:
        total = total_from(self.rules, self.rows, guess, self.parts(guess), self.left)
        return Choice(guess, "exact", Value(0, total)) if total else None

    @property
    def can_search(self) -> bool:
        """Can every legal guess be tried against every candidate?"""
        count = self.rules.guess_count
        has_symmetry = not self.rows and not self.rules.words
        return count <= _MOST_SEARCHED and (has_symmetry or self.count * count <= _MOST_PAIRS)

    def promising(self, most: int) -> list[Code]:
        """If `can_search`: the guesses that look best one move ahead, one of each kind."""
        return self._rank(self._prover, self._problem, most)

    def _rank(self, prover: Prover, problem: Problem, most: int) -> list[Code]:
        options = self._until_cancelled.run(lambda: prover.options(problem, most), prover.stop)
        return [prover.space.codes[index] for index in options]

    def _prove(self, work: Callable[[], Result], seconds: float) -> Result | None:
        if seconds == math.inf and limits.is_small(self.rules) and not self._until_cancelled.cancel:
            return work()  # It ends sooner than a thread that could interrupt it would start.
        with suppress(Stopped, TooDeepError):
            return self._until_cancelled.within(seconds).run(work, self._prover.stop)
        return None

    @property
    def _space(self) -> Space:
        return space_for(self.rules, self._played)

    @cached_property
    def _prover(self) -> Prover:
        space = self._space
        return _prover_for(space, shared_memo(space, _MEMO_MEGABYTES), self.count)

    @cached_property
    def _problem(self) -> Problem:
        space = self._space
        guesses = Codes.of(self.rules, dict.fromkeys(row.guess for row in self.rows))
        return Problem(space.indexes(self.codes), tuple(space.indexes(guesses)), self.left)

    def _plain_choice(self) -> Choice | None:
        """The best guess, if it needs no search.

        On the last attempt, that is any candidate. Otherwise it is a candidate that gets different
        feedback from every candidate.
        """
        if self.is_listed and (self.left == 1 or self.count <= branch_count(self.rules) + 1):
            for code in self.codes:
                if self.left == 1 or len(self.codes.parts(code)) == self.count:
                    return Choice(code, "exact", self.value(code, 0))
        return None

    def _among_candidates(self, most: int) -> list[Code]:
        drawn = random.Random(0).sample(range(len(self.codes)), min(len(self.codes), _SAMPLE))
        sample = Codes.of(self.rules, map(self.codes.__getitem__, drawn)).distinct()
        space = Space(sample)
        prover = _prover_for(space, Memo(space, 1), len(sample))
        return self._rank(prover, Problem(space.indexes(sample)), most)


def _prover_for(space: Space, memo: Memo, count: int) -> Prover:
    # Rounding up lets positions share their tables of costs.
    return Prover(
        space, stop_flag(), memo, min(len(space.codes), max(2048, 2 ** count.bit_length()))
    )
