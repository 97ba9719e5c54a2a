"""Working out a hint."""

import time
from collections.abc import Sequence
from contextlib import suppress

from mastermind.coach import facts, limits, tools
from mastermind.coach.advice import MOST_SHOWN, Hint
from mastermind.coach.position import Position
from mastermind.core.numbering import MOST_LISTED
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row
from mastermind.solver.codes import all_secrets, to_code
from mastermind.solver.sampling import search_for_candidates
from mastermind.solver.space import indexes_in
from mastermind.solver.waiting import Stopped, stopping_after

_SHORT_LIST = 6_000


def give_hint(rules: Rules, rows: Sequence[Row], seconds: float | None = None) -> Hint:
    """A hint. `seconds` replaces the usual limit on proving its guess best."""
    if seconds is None:
        seconds = limits.time_to_prove(rules, limits.PROVING_HINT)
    deadline = time.monotonic() + limits.SAMPLING_FOR_HINT
    position = Position(rules, rows, tools.search_if_ready(rules), deadline)
    if not position.count and position.precision != "exact":
        return Hint(None, "estimate", position.precision)
    if not position.count:
        suspects, is_complete = facts.find_suspects(rules, rows, deadline)
        return Hint(0, "exact" if is_complete else "estimate", suspects=tuple(suspects))
    guess, method = position.best(seconds)
    is_listed, sizes = position.is_listed, position.sizes(guess)
    shown = position.codes[: MOST_SHOWN if is_listed and position.count <= MOST_SHOWN else 0]
    return Hint(
        position.count,
        method,
        position.precision,
        guess,
        can_win=bool(sizes[-1]),
        largest_part=None if method == "estimate" else int(sizes.max()),
        candidates=tuple(to_code(rules, pegs) for pegs in shown),
        facts=tuple(
            facts.facts_of_all(rules, position.codes)
            if is_listed
            else facts.facts_of_rows(rules, rows)
        ),
    )


def give_quick_hint(rules: Rules, rows: Sequence[Row]) -> Hint:
    """A hint for a player who is waiting."""
    is_short = rules.guess_count <= _SHORT_LIST
    return give_hint(
        rules, rows, limits.PROVING_IN_GAME if is_short else limits.PROVING_IN_BIG_GAME
    )


def quick_optimum(rules: Rules) -> int | None:
    """The least total over all secrets, if it can be proved within a second or so."""
    if rules.guess_count <= _SHORT_LIST and (engine := tools.search_if_ready(rules)):
        seconds = limits.time_to_prove(rules, limits.PROVING_OPTIMUM)
        with suppress(Stopped), stopping_after(seconds, engine.stop):
            return engine.solve([], indexes_in(engine.space, all_secrets(rules)))[0]
    return None


def warm_up(rules: Rules) -> None:
    """Load what hints under these rules will need, and leave the opening in the search's memo."""
    if rules.secret_count > MOST_LISTED:
        search_for_candidates(rules, [], time.monotonic())
    elif tools.search_if_ready(rules) and rules.guess_count <= _SHORT_LIST:
        give_hint(rules, [], limits.PROVING_OPENING)
