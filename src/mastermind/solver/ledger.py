"""What a search knows about the first two guesses. This is all that it needs in order to resume."""

from dataclasses import dataclass, field

from mastermind.solver.codes import Indexes
from mastermind.solver.lines import Lines
from mastermind.solver.measures import IMPOSSIBLE
from mastermind.solver.solution import Progress
from mastermind.solver.subproblems import Outcome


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


def progress_of(stage: str, openings: list[Opening]) -> Progress:
    """The bounds on the total, once some strategy is known."""
    upper = min(opening.upper for opening in openings)
    if upper == IMPOSSIBLE:
        return Progress(stage)
    lowers = [min(upper, opening.lower) for opening in openings]
    # Openings are decided in turn, so the bound over all of them moves late. The sum of what is
    # left to prove moves all along.
    left = sum(upper - lower for lower in lowers)
    whole = sum(max(0, upper - opening.floor) for opening in openings)
    return Progress(stage, 1 - left / max(whole, 1), min(lowers), upper)
