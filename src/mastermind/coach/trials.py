"""One guess compared with the best one: its verdict, the reasons, and the habit that it broke."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from mastermind.coach.figures import Method, describe_chance, describe_method, format_loss
from mastermind.coach.logic.clashes import Clash
from mastermind.coach.logic.steps import Step
from mastermind.core.cards import Block, Card, Split, Splits, Table, Text, Tone, bar
from mastermind.core.language import (
    all_of,
    each_of,
    gettext,
    joined,
    ngettext,
    pgettext,
    sentence,
    shown,
)
from mastermind.core.pegs import Code, in_sentence
from mastermind.core.results import json_fields
from mastermind.core.rules import Rules
from mastermind.core.scoring import Feedback, feedback_json
from mastermind.core.wording import is_word_game, spell_feedback

Mistake = Literal["lost chance", "nothing new", "ignored a fact", "broke a row", "weak split"]

_GOOD, _INACCURATE = 0.15, 0.4
_VERDICTS = ((0.05, "excellent"), (_GOOD, "good"), (_INACCURATE, "inaccurate"), (0.9, "a mistake"))
_MUCH_LIKELIER = 0.1
_WHOLE_CHANCE = 4
"""The cost, in guesses, of giving up all chance to win in time. So a quarter of it costs one."""
Habit = Literal["fit", "tell apart", "vary"]
"""What to do next game. benchmarks/habits.py shows that each habit saves guesses."""

FEW_CODES = 6
VARIED = 3


@dataclass(frozen=True)
class Trial:
    """A guess beside the best one. `loss` is how many more guesses it costs on average."""

    rules: Rules
    guess: Code
    best: Code
    method: Method
    parts: Mapping[Feedback, int] = field(hash=False)
    """How many candidates give the guess each feedback. For an estimate, about how many."""
    best_parts: Mapping[Feedback, int] = field(hash=False)
    loss: float = 0.0
    chance_lost: float = 0.0
    """How much lower the chance of winning in the attempts left is than with `best`."""
    win_chance: float | None = None
    """The chance that this guess, and best play after it, win in the attempts left, if known."""
    clash: Clash | None = None
    """Why the guess cannot be the code."""
    ignored: Step | None = None
    """A simple deduction that the guess goes against, and that the best guess does not."""
    best_clash: Clash | None = None
    """Why the best guess cannot be the code either."""
    shares: Mapping[Feedback, float] = field(hash=False, default_factory=dict)
    """The chance of each feedback. Where words have weights, it does not follow from `parts`."""
    best_shares: Mapping[Feedback, float] = field(hash=False, default_factory=dict)
    proved_best: Code | None = None
    """A guess that is proved best, where only the cost of this one is not proved."""

    @property
    def missed_a_clash(self) -> bool:
        """Does the guess contradict a row, although the best guess fits them all?"""
        return bool(self.clash and not self.best_clash)

    @property
    def cost(self) -> float:
        """The larger of the loss and the winning chance given up, both counted in guesses."""
        share = self.chance_lost and self.chance_lost / (self.chance_lost + (self.win_chance or 0))
        return max(self.loss, _WHOLE_CHANCE * share)

    @property
    def verdict(self) -> str:
        """The guess's quality, as an id. `describe_verdict` gives its label."""
        if not self.cost:
            return "best move" if self.method == "exact" else "looks best"
        return next((word for limit, word in _VERDICTS if self.cost < limit), "wasted")

    @property
    def tone(self) -> Tone:
        """The color that goes with the verdict."""
        return "green" if self.cost < _GOOD else "yellow" if self.cost < _INACCURATE else "red"

    @property
    def mistake(self) -> Mistake | None:
        """What kind of mistake it is, unless it is good or better."""
        if self.cost < _GOOD:
            return None
        if self.cost > self.loss:
            return "lost chance"
        if len(self.parts) == 1 and len(self.best_parts) > 1:
            return "nothing new"
        if self.missed_a_clash:
            return "ignored a fact" if self.ignored else "broke a row"
        return "weak split"

    @property
    def score(self) -> float:
        """The skill that it shows: 1 for the best move, down to 0 for a wasted one."""
        return max(0.0, 1 - self.cost)

    def to_dict(self) -> dict[str, object]:
        """The trial as JSON."""
        return {
            **json_fields(self, "guess", "best", "loss", "method", "verdict", "tone", "mistake"),
            **json_fields(self, "chance_lost", "win_chance"),
            "parts": _parts_json(self.parts),
            "best_parts": _parts_json(self.best_parts),
            "why": describe_why(self),
            "ignored": self.ignored and self.ignored.to_dict(),
        }

    def __str__(self) -> str:
        return joined(*describe_trial(self))


def usually_left(parts: Mapping[Feedback, int], shares: Mapping[Feedback, float]) -> float:
    """How many candidates a guess leaves on average."""
    return sum(size * shares[feedback] for feedback, size in parts.items())


def _parts_json(parts: Mapping[Feedback, int]) -> list[dict[str, object]]:
    return [feedback_json(feedback) | {"count": count} for feedback, count in parts.items()]


def describe_verdict(verdict_id: str) -> str:
    """The label that a player sees for `Trial.verdict` or `Move.verdict`."""
    return {
        "best move": pgettext("verdict", "Best move"),
        "looks best": pgettext("verdict", "Looks best"),
        "excellent": pgettext("verdict", "Excellent"),
        "good": pgettext("verdict", "Good"),
        "inaccurate": pgettext("verdict", "Inaccurate"),
        "a mistake": pgettext("verdict", "A mistake"),
        "wasted": pgettext("verdict", "Wasted"),
    }[verdict_id]


def describe_trial(trial: Trial) -> list[str]:
    """A guess's grade, and then the reasons for it."""
    lines = [describe_grade(trial), describe_why(trial)]
    if trial.loss and trial.best_clash:
        test = (
            gettext("The better guess cannot be the answer: it is a test, to tell the words apart.")
            if is_word_game(trial.rules)
            else gettext(
                "The better guess cannot be the code: it is a test, to tell the codes apart."
            )
        )
        lines[1] = joined(test, lines[1] or "")
    if trial.clash and trial.tone == "green":
        lines.append(gettext("Your guess could not be the code, but it was a useful test."))
    elif trial.ignored:
        lines.append(gettext("{deduction} Your guess went against that.", deduction=trial.ignored))
    elif trial.missed_a_clash:
        lines.append(gettext("Your guess could not be the code: {reason}.", reason=trial.clash))
    return list(filter(None, lines))


def describe_grade(trial: Trial) -> str:
    """The verdict, with what it costs and the better move."""
    grade = _describe_cost(trial)
    if trial.method != "exact" and not trial.chance_lost:
        grade = f"{grade} ({describe_method(trial.method)})"
    if trial.proved_best and not trial.loss:
        better = gettext(
            "{guess} is proved best, and yours may be as good.",
            guess=in_sentence(trial.proved_best),
        )
    elif not trial.loss:
        return sentence(grade)
    elif trial.method == "exact" or trial.proved_best:
        better = gettext("Best was {guess}.", guess=in_sentence(trial.best))
    else:
        better = gettext("{guess} looked better.", guess=in_sentence(trial.best))
    return joined(sentence(grade), better)


def _describe_cost(trial: Trial) -> str:
    verdict, loss = describe_verdict(trial.verdict), format_loss(trial.loss)
    if not trial.loss:
        return verdict
    if trial.chance_lost:
        chance = trial.win_chance or 0
        low, high = map(describe_chance, (chance, min(1, round(chance + trial.chance_lost, 9))))
        if low == high:
            return gettext(
                "{verdict}: it cuts your chance to win in time slightly", verdict=verdict
            )
        return gettext(
            "{verdict}: it cuts your chance to win in time from {high} to {low}",
            verdict=verdict,
            high=high,
            low=low,
        )
    if trial.loss == 1:
        return gettext("{verdict}: it costs a whole guess", verdict=verdict)
    if round(trial.loss, 2) < 1:
        return gettext(
            "{verdict}: it costs {loss} of a guess on average", verdict=verdict, loss=loss
        )
    return gettext("{verdict}: it costs {loss} guesses on average", verdict=verdict, loss=loss)


def describe_why(trial: Trial) -> str | None:
    """Why the best guess is better, by the simplest measure that shows it."""
    if not trial.loss or trial.method == "estimate":
        return None
    win, count = Feedback(trial.rules.pegs, 0), sum(trial.parts.values())
    yours, best = trial.parts, trial.best_parts
    worst, least = max(yours.values()), max(best.values())
    usual, lower = usually_left(yours, trial.shares), usually_left(best, trial.best_shares)
    could_win = win in best and win not in yours
    if count == 1:
        return gettext("By then, that was the only code that fit.")
    if could_win and trial.win_chance == 0:
        return gettext("With your last attempt, only a code that fits every row can win.")
    if len(yours) == 1 and len(best) > 1:
        return gettext("Your guess could get only one response, so it could tell you nothing.")
    at_once, best_at_once = (each.get(win, 0) for each in (trial.shares, trial.best_shares))
    if best_at_once - at_once >= _MUCH_LIKELIER and best_at_once > 1.5 / count:
        return gettext(
            "The better guess had a chance of {best} to win at once, and yours {yours}.",
            best=describe_chance(best_at_once),
            yours=describe_chance(at_once),
        )
    if least < worst and is_word_game(trial.rules):
        return gettext(
            "At worst, the better guess leaves {best:,} of the {total:,} words; "
            "yours could leave {yours:,}.",
            best=least,
            total=count,
            yours=worst,
        )
    if least < worst:
        return gettext(
            "At worst, the better guess leaves {best:,} of the {total:,} codes; "
            "yours could leave {yours:,}.",
            best=least,
            total=count,
            yours=worst,
        )
    if could_win and lower <= usual:
        return gettext("The better guess tells you as much, and could also have won at once.")
    if len(best) > len(yours):
        return gettext(
            "The better guess can get {best} different responses, and yours {yours}.",
            best=len(best),
            yours=len(yours),
        )
    if lower < usual - 0.1:
        return gettext(
            "On average, the better guess leaves {best:,.1f} codes, and yours {yours:,.1f}.",
            best=lower,
            yours=usual,
        )
    if could_win:
        return gettext("The better guess could have won at once.")
    return gettext(
        "The better guess leaves about as many codes, but they are easier to tell apart."
    )


def _sum_up(rules: Rules, parts: list[int]) -> str:
    """A caption for the sizes of a guess's parts, which are given largest first."""
    responses = ngettext("{count} response", "{count} responses", len(parts))
    if is_word_game(rules):
        largest = ngettext("at most {count:,} word left", "at most {count:,} words left", parts[0])
    else:
        largest = ngettext("at most {count:,} code left", "at most {count:,} codes left", parts[0])
    return each_of([responses, largest])


def trial_card(trial: Trial) -> Card:
    """A guess beside the best one."""
    title = gettext("The grade of {guess}", guess=in_sentence(trial.guess))
    return Card(title, tuple(grade_blocks(trial, with_splits=True)), trial.tone)


def grade_blocks(trial: Trial, *, with_splits: bool) -> list[Block]:
    """A guess's grade and the reasons for it, and perhaps its parts beside the best guess's."""
    grade, *reasons = describe_trial(trial)
    blocks: list[Block] = [Text(grade, "verdict"), *map(Text, reasons)]
    if with_splits and trial.loss and trial.method != "estimate" and len(trial.best_parts) > 1:
        splits = []
        for label, guess, parts in (
            (gettext("Yours"), trial.guess, trial.parts),
            (gettext("Best"), trial.best, trial.best_parts),
        ):
            sizes = sorted(parts.values(), reverse=True)
            splits.append(Split(label, guess, tuple(sizes), _sum_up(trial.rules, sizes)))
        title = (
            gettext("Words left after each possible response")
            if is_word_game(trial.rules)
            else gettext("Codes left after each possible response")
        )
        blocks.append(Splits(title, tuple(splits)))
    return blocks


def parts_card(trial: Trial) -> Card:
    """A table of what each response to a guess and to the best guess leaves, and the grade."""
    guesses = all_of(dict.fromkeys([trial.guess, trial.best]))
    if trial.method == "estimate":
        title = gettext(
            "About how many codes are left after each response to {guesses}:", guesses=guesses
        )
    else:
        title = gettext(
            "How many codes are left after each response to {guesses}:", guesses=guesses
        )
    splits = {shown(trial.guess): trial.parts, shown(trial.best): trial.best_parts}
    most = max(max(parts.values()) for parts in splits.values())
    rows = [[gettext("Response"), *(cell for guess in splits for cell in (guess, ""))]]
    for answer in sorted({*trial.parts, *trial.best_parts}, key=lambda it: (it.marks, it)):
        rows.append([spell_feedback(trial.rules, answer)])
        for parts in splits.values():
            count = parts.get(answer, 0)
            rows[-1] += shown(count, ",") if count else "-", bar(count, most, 18)
    table = Table(rows, "<" + "><" * len(splits))
    return Card(title, (table, *grade_blocks(trial, with_splits=False)), trial.tone)


def habit_for(trial: Trial) -> Habit | None:
    """The habit that a weak guess went against, and that the better guess kept."""
    if not trial.mistake:
        return None
    if trial.missed_a_clash:
        return "fit"
    count = sum(trial.parts.values())
    if count <= FEW_CODES and len(trial.best_parts) > len(trial.parts):
        return "tell apart"
    is_varied = len(set(trial.best)) >= VARIED > len(set(trial.guess))
    # In larger games the saving is too small to measure.
    is_small = trial.rules.pegs == 4 and trial.rules.colors <= 6 and not trial.rules.words
    return "vary" if is_varied and is_small and count > FEW_CODES else None


def describe_habit(rules: Rules, habit: Habit) -> str:
    """A habit, as one thing to do."""
    if habit == "tell apart" and is_word_game(rules):
        return gettext(
            "Next game, when only a few words are left, write them down. "
            "Play a word that tests the letters in which they differ, even if it cannot win."
        )
    return {
        "fit": gettext(
            "Next game, check each guess against every row before you play it. "
            "If it were the code, would each row have got what it did?"
        ),
        "tell apart": gettext(
            "Next game, when six codes or fewer are left, write them down. "
            "Play the one that would get a different response from as many of them as it can."
        ),
        "vary": gettext(
            "Next game, put at least three different pegs in each guess, "
            "as long as such a guess can still be the code."
        ),
    }[habit]
