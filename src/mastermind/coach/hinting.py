"""Working out a hint: the best guess, the grade of another, or the row that may be wrong."""

import operator
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from mastermind.coach import limits
from mastermind.coach.advice import Hint, Ranking, Suspect
from mastermind.coach.logic.claims import describe_facts
from mastermind.coach.logic.clashes import find_clash
from mastermind.coach.logic.reasoning import Reasoner
from mastermind.coach.logic.steps import Step
from mastermind.coach.odds import Odds, odds_for
from mastermind.coach.position import Choice, Position
from mastermind.coach.trials import Trial
from mastermind.coach.word_position import WordPosition
from mastermind.core.errors import MastermindError
from mastermind.core.numbering import MOST_LISTED
from mastermind.core.pegs import Code
from mastermind.core.rules import Rules
from mastermind.core.scoring import Feedback, Row
from mastermind.core.wording import is_word_game
from mastermind.solver.deadline import Deadline
from mastermind.solver.measures import HEURISTICS
from mastermind.solver.space.codes import Codes, all_secrets
from mastermind.solver.space.sampling import find_candidates, search_for_candidates

_BEST_FEW = 5
_OPPOSITE = bytes([1, 0]) + bytes(254)


class Extras(NamedTuple):
    """The optional parts of a hint. `coach.hint` explains them."""

    top: int = 0
    trying: Code | None = None
    strategy: str | None = None
    list_all: bool = False
    has_seconds: bool = False
    """Does the deadline replace the usual limit on the search for codes?"""


_USUAL = Extras()


def give_hint(
    rules: Rules,
    rows: Sequence[Row],
    deadline: Deadline,
    proving: float,
    extras: Extras = _USUAL,
    *,
    elsewhere: bool = False,
) -> Hint:
    """A hint. `proving` is the seconds for proving its guess best, unless the game is small.

    In a game played `elsewhere`, any word of the dictionary may be the secret.
    """
    sampling = deadline if extras.has_seconds else deadline.within(limits.SAMPLING_FOR_HINT)
    later = [extras.trying] if extras.trying else []
    odds = odds_for(rules, rows, elsewhere=elsewhere, later=later)
    position = (
        WordPosition(odds, rows, deadline) if odds else Position(rules, rows, sampling, later=later)
    )
    if not position.count and position.precision != "exact":
        return Hint(None, "estimate", position.precision, rules=rules)
    if not position.count:
        suspects, is_complete = find_suspects(rules, rows, sampling, odds)
        is_open = all(row.feedback.exact < rules.pegs for row in rows)
        return Hint(
            0,
            "exact" if is_complete else "estimate",
            suspects=(*suspects,),
            rules=rules,
            may_be_unlisted=is_open and is_word_game(rules),
        )
    if extras.list_all and not position.is_listed:
        raise MastermindError("too many codes fit for them all to be found and listed")

    def seconds(limit: float) -> float:
        return min(limits.time_to_prove(rules, limit), deadline.seconds_left)

    reasoner = Reasoner(
        rules, deadline.untimed().within(limits.REASONING), odds.secrets if odds else None
    )
    steps = reasoner.read(rows, position.codes if position.is_listed else None)
    is_best_needed = extras.top or extras.trying or not extras.strategy
    best = position.best(seconds(proving) if is_best_needed else 0)
    guess, method, value = position.choice_of(extras.strategy) if extras.strategy else best
    parts, ranking = position.parts(guess), max(proving, limits.PROVING_RANKS)
    return Hint(
        position.count,
        method,
        position.precision,
        guess,
        can_win=(rules.pegs, 0) in parts,
        largest_part=None if method == "estimate" else max(parts.values()),
        candidates=tuple(position.codes) if extras.list_all else position.few(),
        facts=describe_facts(rules, reasoner.claims()),
        win_chance=position.win_chance(guess, value),
        rules=rules,
        deductions=reasoner.deductions(),
        steps=steps,
        deduced_all=reasoner.is_thorough,
        strategy=extras.strategy,
        chances=position.chances(),
        rare_guess=None if extras.strategy else position.rare_choice(best),
        ranked=position.ranking(extras.top, best, seconds(ranking)) if extras.top else (),
        trial=grade_guess(position, extras.trying, best, seconds(proving), steps)
        if extras.trying
        else None,
    )


def begin_hint(
    rules: Rules, rows: Sequence[Row], deadline: Deadline, *, reasons: bool, elsewhere: bool = False
) -> Hint:
    """What the first steps of a hint show, with no guess. The secrets must be listable."""
    reasoning = deadline.untimed().within(limits.REASONING)
    odds = odds_for(rules, rows, elsewhere=elsewhere)
    secrets = odds.secrets if odds else all_secrets(rules)
    steps = Reasoner(rules, reasoning, secrets).read(rows) if reasons else ()
    return Hint(len(secrets.narrow(rows)), "exact", rules=rules, steps=steps)


def try_guess(
    rules: Rules, rows: Sequence[Row], guess: Code, deadline: Deadline, *, elsewhere: bool = False
) -> Trial:
    """A guess after these rows, beside the best one."""
    extras = Extras(trying=guess)
    hint = give_hint(rules, rows, deadline, limits.PROVING_MOVE, extras, elsewhere=elsewhere)
    if hint.trial:
        return hint.trial
    raise MastermindError("no code that fits these rows was found, so the guess cannot be graded")


def list_candidates(
    rules: Rules, rows: Sequence[Row], most: int, deadline: Deadline, *, elsewhere: bool = False
) -> tuple[Code, ...]:
    """The first or likeliest few codes that fit, or some that were found among too many."""
    if odds := odds_for(rules, rows, elsewhere=elsewhere):
        fitting = odds.secrets.narrow(rows)
        return tuple(sorted(fitting, key=odds.weights.__getitem__, reverse=True)[:most])
    found = find_candidates(rules, rows, deadline.within(limits.SAMPLING_FOR_HINT))
    return tuple(islice(found.codes.distinct(), most))


def rank_guesses(
    rules: Rules, rows: Sequence[Row], deadline: Deadline, *, elsewhere: bool = False
) -> Ranking:
    """The best few guesses, for a player who is waiting, beside the heuristics' choices."""
    odds = odds_for(rules, rows, elsewhere=elsewhere)
    sampling = deadline.within(limits.SAMPLING_FOR_HINT)
    position = WordPosition(odds, rows, deadline) if odds else Position(rules, rows, sampling)
    if not position.count:
        raise MastermindError("no code that fits these rows was found, so no guess can be ranked")
    seconds = limits.time_to_prove(rules, limits.PROVING_HINT)
    return Ranking(
        position.ranking(_BEST_FEW, position.best(seconds), seconds),
        {name: position.choice_of(name).guess for name in HEURISTICS if position.can_search},
    )


def grade_guess(
    position: Position, guess: Code, choice: Choice, seconds: float, steps: Iterable[Step] = ()
) -> Trial:
    """Compare a guess with the best `choice`, by a proof if that takes under `seconds`.

    `steps` are the deductions so far, which the guess may have ignored.
    """
    best, method, best_value = choice
    loss, lost, value = 0.0, 0, best_value
    if method == "exact" and (guess == best or not (best_value or position.rows)):
        pass  # Where symmetry leaves one opening, any is as good as another.
    elif best_value and (value := position.value(guess, seconds)):
        lost, guesses = max(value.lost - best_value.lost, 0), value.guesses - best_value.guesses
        # A lost game would have taken at least one more guess. Under `hard`, rows from elsewhere
        # may hold a guess that was not allowed, and that beats the best one that was.
        if value > best_value:
            loss = max(lost + guesses, lost) / position.weight
    else:
        loss = max(0.0, round(position.likely_guesses(guess) - position.likely_guesses(best), 3))
        method = "estimate" if method == "estimate" else "heuristic"
    best = best if loss else guess
    best_clash = find_clash(position.rules, best, position.rows)
    return Trial(
        position.rules,
        guess,
        best,
        method,
        position.parts(guess),
        position.parts(best),
        loss,
        lost / position.weight,
        position.win_chance(guess, value),
        find_clash(position.rules, guess, position.rows),
        None if loss and best_clash else _ignored(guess, steps),
        best_clash,
        position.shares(guess),
        position.shares(best),
        # In a word game the proof is only among familiar words, so the guess may be better.
        choice.guess if best_value and not value and not is_word_game(position.rules) else None,
    )


def _ignored(guess: Code, steps: Iterable[Step]) -> Step | None:
    """The simplest claim that the guess breaks, with its step."""
    broken = (
        step.concluding([claim])
        for step in steps
        for claim in step.conclusions
        if not (step.chain or step.codes) and not claim.allows(guess)
    )
    return min(broken, key=lambda step: len(step.rows) + len(step.premises), default=None)


def find_suspects(
    rules: Rules, rows: Sequence[Row], deadline: Deadline, odds: Odds | None = None
) -> tuple[list[Suspect], bool]:
    """The rows whose removal lets some code fit, and whether the list is sure to be complete."""
    if rules.secret_count <= MOST_LISTED:
        fitting, is_complete = odds.secrets if odds else all_secrets(rules), True
    else:
        fitting, is_complete = _search_without_each_row(rules, rows, deadline)
    breaking_only: dict[int, Codes] = {}
    for number, row in enumerate(rows, start=1):
        narrowed = ((broken, codes.narrow([row])) for broken, codes in breaking_only.items())
        breaking_only = {broken: codes for broken, codes in narrowed if codes}
        marks = fitting.fits(row)
        if breaking := fitting.where(marks.translate(_OPPOSITE)):
            breaking_only[number] = breaking
        fitting = fitting.where(marks)
    suspects = [
        Suspect(number, _could_be(codes, rows[number - 1]))
        for number, codes in breaking_only.items()
    ]
    return suspects, is_complete


def _could_be(codes: Codes, row: Row) -> tuple[Feedback, ...]:
    """What these codes would give the row's guess. The marks nearest to its own come first."""

    def slips(feedback: Feedback) -> int:
        return sum(map(operator.ne, feedback.marks, row.feedback.marks))

    return tuple(sorted(codes.parts(row.guess), key=lambda each: (slips(each), each)))


def _search_without_each_row(
    rules: Rules, rows: Sequence[Row], deadline: Deadline
) -> tuple[Codes, bool]:
    found, is_complete = b"", True
    for index in range(len(rows)):
        if not deadline.seconds_left:
            return Codes(rules, found), False
        share = deadline.within(deadline.seconds_left / (len(rows) - index))
        candidates = search_for_candidates(rules, [*rows[:index], *rows[index + 1 :]], share)
        found += candidates.codes.pegs
        is_complete &= candidates.precision == "exact"
    return Codes(rules, found), is_complete
