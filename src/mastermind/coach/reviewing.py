"""Grading each move of a game."""

import time
from collections.abc import Callable, Sequence

from mastermind.coach import hinting, limits, tools
from mastermind.coach.advice import Method
from mastermind.coach.clashes import find_clash
from mastermind.coach.grades import Move, NothingFitsError, Review
from mastermind.coach.position import Position
from mastermind.core.errors import MastermindError
from mastermind.core.pegs import Code
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row

MOST_MOVES = 200


def review_rows(
    rules: Rules, rows: Sequence[Row], report: Callable[[str, float | None], None] = lambda *_: None
) -> Review:
    """Grade every row, exactly as far back as the search is quick enough."""
    _check(rules, rows)
    engine = tools.wait_for_search(rules, lambda stage: report(stage, None))

    def position(moves: int) -> Position:
        return Position(rules, rows[:moves], engine, time.monotonic() + limits.SAMPLING_FOR_MOVE)

    after, moves = position(len(rows)), []
    seconds = limits.time_to_prove(rules, limits.PROVING_MOVE)
    if (after.count, after.precision) == (0, "exact"):
        raise NothingFitsError(hinting.give_hint(rules, rows))
    # Backwards, because earlier positions are harder: after one fails, so would the rest.
    for index in reversed(range(len(rows))):
        report(f"Grading move {index + 1}", 1 - (index + 1) / len(rows))
        before = position(index)
        before.borrow_from(after)
        if not before.count:
            raise MastermindError("no code that fits these rows was found in time to grade them")
        moves.append(_grade(before, rows[index], after, seconds))
        after, seconds = before, seconds if moves[-1].method == "exact" else 0
    return Review(tuple(reversed(moves)))


def _check(rules: Rules, rows: Sequence[Row]) -> None:
    if not rows:
        raise MastermindError("that game has no moves to review")
    if len(rows) > MOST_MOVES:
        raise MastermindError(f"too many moves to review: the limit is {MOST_MOVES}")
    for number, row in enumerate(rows[:-1], start=1):
        if row.feedback.exact == rules.pegs:
            raise MastermindError(f"row {number} wins the game, so no row can follow it")


def _grade(before: Position, row: Row, after: Position, seconds: float) -> Move:
    best, loss, method = _measure_loss(before, row.guess, seconds)
    sizes = before.sizes(row.guess).astype(float)
    return Move(
        row.guess,
        row.feedback,
        before.count,
        after.count,
        usual=float((sizes**2).sum() / sizes.sum() ** 2 * before.count),
        best=best if loss else row.guess,
        loss=loss,
        method=method,
        precision_before=before.precision,
        precision=after.precision,
        reason=_reason(before, row, after, loss),
    )


def _measure_loss(position: Position, guess: Code, seconds: float) -> tuple[Code, float, Method]:
    best, method = position.best(seconds)
    if method == "exact" and (loss := position.exact_loss(guess, best, seconds)) is not None:
        return best, loss, method
    loss = max(0.0, round(position.likely_guesses(guess) - position.likely_guesses(best), 3))
    return best, loss, "estimate" if method == "estimate" else "heuristic"


def _reason(before: Position, row: Row, after: Position, loss: float) -> str | None:
    reasons = []
    if clash := find_clash(row.guess, before.rows):
        reasons.append(f"could not be the code{'' if loss else ', and was worth it'}: {clash}")
    if before.is_listed and before.count == after.count and row.feedback.exact < len(row.guess):
        reasons.append("told you nothing new")
    return "; ".join(reasons) or None
