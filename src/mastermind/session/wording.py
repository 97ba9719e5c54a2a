"""What both front ends say about a game, so that they say it alike."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from mastermind.core.game import Game
from mastermind.core.protocols import Status
from mastermind.core.rules import PRESETS, Rules, counted
from mastermind.core.scoring import Feedback
from mastermind.session.session import Session

if TYPE_CHECKING:
    from mastermind.storage.record import Record

GREETING = "Let's Play MasterMind!"
_MOST_GAPS = 20
NO_RECORD = "No finished games in the record yet."
KEY_PEG_MARKS = "●○·"
"""An exact match, a misplaced one, and an empty hole."""


def sentence(message: object) -> str:
    """An error's message, made to stand on its own."""
    text = str(message)
    return text[0].upper() + text[1:] + "." * (text[-1] not in ".?")


def feedback_terms(rules: Rules) -> tuple[str, str]:
    """What this game calls its two kinds of match."""
    return ("complete", "partial") if rules.digits else ("exact", "misplaced")


def describe_counts(rules: Rules, feedback: Feedback) -> str:
    """`2 exact, 1 misplaced`, or `2 complete, 1 partial` in a digit game."""
    exact, misplaced = feedback_terms(rules)
    return f"{feedback.exact} {exact}, {feedback.misplaced} {misplaced}"


def describe_response(rules: Rules, feedback: Feedback) -> str:
    """`RED RED WHITE (2 exact, 1 misplaced)`; a digit game has only the counts."""
    counts = describe_counts(rules, feedback)
    if rules.digits:
        return counts if any(feedback) else f"no matches ({counts})"
    return f"{' '.join(map(str, feedback.key_pegs)) or 'no key pegs'} ({counts})"


def describe_goal(rules: Rules) -> str:
    """What the player has to do."""
    noun = "digit" if rules.digits else "color"
    limit = f" in {counted(rules.attempts, 'attempt')}" if rules.attempts else ""
    if rules.repeats == "always":
        return f"Find the code of {counted(rules.pegs, noun)}{limit}; {noun}s may repeat."
    aside = " A guess may repeat them." if rules.repeats == "guesses" else ""
    return f"Find the code of {counted(rules.pegs, f'different {noun}')}{limit}.{aside}"


def describe_key_pegs(rules: Rules) -> tuple[str, str]:
    """What each kind of match means."""
    if rules.digits:
        return (
            "Complete: a right digit in the right place.",
            "Partial: a right digit in a wrong place.",
        )
    return (
        "RED key peg: a right color in the right place.",
        "WHITE key peg: a right color in a wrong place.",
    )


def describe_rules(rules: Rules) -> str:
    """`standard rules`, or what custom rules are."""
    return f"{rules} rules" if rules in PRESETS.values() else str(rules)


def describe_game(session: Session) -> str:
    """Which game this is, such as `daily game of 2027-01-31, standard rules`."""
    saved, parts = session.saved, [describe_rules(session.game.rules)]
    if saved and saved.daily:
        parts.insert(0, f"daily game of {saved.daily}")
    if saved and saved.is_adversary:
        parts.append("against the adversary")
    return ", ".join(parts)


def describe_attempt(game: Game) -> str:
    """The attempt that comes next: `Attempt 3 of 10`."""
    limit = f" of {game.rules.attempts}" if game.rules.attempts else ""
    return f"Attempt {game.attempt + 1}{limit}"


def describe_ending(session: Session) -> tuple[str, str]:
    """`You win!` or `You lose.`, and then the secret and the number of attempts."""
    secret = session.secret.names if session.secret else ""
    attempts = counted(session.game.attempt, "attempt")
    if session.game.status is Status.WON:
        return "You win!", f"You found {secret} in {attempts}."
    how = "You gave up" if session.game.status is Status.ABANDONED else "The code held"
    return "You lose.", f"{how} after {attempts}: it was {secret}."


def describe_record(record: "Record") -> list[str]:
    """A record's figures, in two lines."""
    average = f" A win takes {record.average:.2f} attempts on average." if record.average else ""
    return [
        f"Played {record.played:,}, won {record.won:,} ({record.won / record.played:.0%}), "
        f"{record.hinted:,} with hints.",
        f"Streak {record.streak:,}, best {record.best_streak:,}.{average}",
    ]


def fill_gaps(counts: Mapping[int, int]) -> dict[int, int]:
    """Counts in order, for a chart, with a zero for each missing number unless there are many."""
    span = range(min(counts, default=0), max(counts, default=-1) + 1)
    numbers = span if len(span) - len(counts) <= _MOST_GAPS else sorted(counts)
    return {number: counts.get(number, 0) for number in numbers}


def key_peg_marks(rules: Rules, feedback: Feedback, marks: str = KEY_PEG_MARKS) -> str:
    """One mark for each hole beside a row."""
    empty = rules.pegs - feedback.exact - feedback.misplaced
    return "".join(mark * times for mark, times in zip(marks, (*feedback, empty), strict=True))


def share_text(session: Session, marks: str = KEY_PEG_MARKS) -> str:
    """A finished game for a friend: its key pegs and its id, but none of its colors."""
    game, saved = session.game, session.saved
    result = f"{game.attempt if game.status is Status.WON else 'X'}/{game.rules.attempts or '-'}"
    hints = f", {counted(saved.hints, 'hint')}" if saved and saved.hints else ""
    lines = [f"Mastermind {result}{hints} ({describe_game(session)})"]
    lines += [key_peg_marks(game.rules, row.feedback, marks) for row in game.rows]
    if saved:
        lines.append(f"mastermind play --id {saved.id}")
    return "\n".join(lines)
