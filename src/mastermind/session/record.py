"""A player's record: their stats, their past games and their open work, and the words for them."""

import math
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import UnionType
from typing import Any, Literal, NamedTuple, Union, cast, get_args, get_origin, get_type_hints

from mastermind.coach.figures import about, describe_chance
from mastermind.coach.proved import look_up
from mastermind.core.cards import Bar, Block, Card, Chart, Figures, Text
from mastermind.core.language import each_of, gettext, joined, labeled, ngettext, shown
from mastermind.core.protocols import Status
from mastermind.core.rules import PRESETS, Rules
from mastermind.core.wording import describe_rules
from mastermind.forms import wrong_value
from mastermind.session.action import Action, Kind
from mastermind.session.activity import NotSavedError, Player
from mastermind.session.assist import Assist
from mastermind.session.backlog import catch_up, is_graded_unasked
from mastermind.session.coaching import Coach
from mastermind.session.game import OpenGame, State, as_heading
from mastermind.session.lesson import Lesson
from mastermind.session.match import Match
from mastermind.session.practice import Practice, describe_queue
from mastermind.session.puzzle import Puzzles, level_names
from mastermind.session.screen import Button, to_json
from mastermind.storage import activities, training
from mastermind.storage.database import StoreError
from mastermind.storage.record import Period, Record, Stretch, read_records
from mastermind.storage.store import Store
from mastermind.storage.training import Queue

_MOST_GAPS = 20
_ACTIVITIES: dict[str, Any] = {
    it.kind: it for it in (OpenGame, Match, Puzzles, Practice, Lesson, Assist)
}
_RECORDS = {kind: it.record for kind, it in _ACTIVITIES.items() if kind != "game"}
_FOR_OWN_PARS = 0.15
"""The seconds that one call may spend finding the par of rules that are not presets."""


@dataclass(frozen=True)
class Stats:
    """The record under each set of rules, the most played first, and what holds across them."""

    records: list[Record] = field(default_factory=list)
    daily_streak: int = 0
    """That of the standard rules."""
    mistakes: dict[str, int] = field(default_factory=dict)
    """How many there have been of each kind, the commonest first."""
    due: int = 0
    """How many of them are waiting to be retried."""
    puzzles: dict[str, training.PuzzleRecord] = field(default_factory=dict)
    next_due_in: int | None = None
    """The seconds until the next of the other mistakes is due."""
    names: dict[Rules, str] = field(default_factory=dict)
    """What the player calls each record's rules, or "" if they have not named them."""

    def to_dict(self) -> dict[str, object]:
        """What `stats --json` gives."""
        return {
            "played": sum(each.played for each in self.records),
            "won": sum(each.won for each in self.records),
            **{key: getattr(self, key) for key in ("daily_streak", "mistakes", "due")},
            "records": [each.to_dict() for each in self.records],
            "puzzles": {level: each._asdict() for level, each in self.puzzles.items()},
        }


def read_stats(store: Store, coach: Coach) -> Stats:
    """A player's stats, after a moment spent on the games and rules that are new."""
    catch_up(store, coach)
    records, queue = read_records(store), training.read_queue(store, time.time())
    # A player may have many rules of their own, so their pars are found a few at a time.
    until = time.monotonic() + _FOR_OWN_PARS
    for record in records:
        has_time = record.rules in PRESETS.values() or time.monotonic() < until
        # An earlier version may have stored an estimate of a par that is now proved.
        is_stale = not record.par_proved and look_up(record.rules, (), math.inf)
        if (record.par is None or is_stale) and not record.adversary and has_time:
            record.par, record.par_proved = coach.par(record.rules) or (0, False)
            with suppress(StoreError):
                training.save_par(store, record.rules, record.par, record.par_proved)
    return Stats(
        records,
        max((each.daily_streak for each in records if each.rules == Rules()), default=0),
        training.count_mistakes(store),
        queue.due,
        training.puzzle_records(store),
        queue.next_in,
        {each.rules: store.name_of(each.rules) for each in records},
    )


class Listed(NamedTuple):
    """A game, or anything that is open, in a list. `action` opens it."""

    title: str
    detail: str
    action: Action


def past_game(state: State) -> Listed:
    """How a game went, its rules, and what was special about it."""
    moves = len(state.rows)
    titles = {
        Status.WON: ngettext("Won in {count:,} attempt", "Won in {count:,} attempts", moves),
        Status.LOST: ngettext(
            "Lost after {count:,} attempt", "Lost after {count:,} attempts", moves
        ),
        Status.ABANDONED: ngettext(
            "Gave up after {count:,} attempt", "Gave up after {count:,} attempts", moves
        ),
        Status.PLAYING: ngettext(
            "Unfinished after {count:,} attempt", "Unfinished after {count:,} attempts", moves
        ),
    }
    details = {
        gettext("daily"): state.daily,
        gettext("a friend's"): state.origin == "friend" and not state.daily,
        gettext("replay"): state.origin == "replay",
        gettext("adversary"): state.adversary,
        ngettext("{count} hint", "{count} hints", state.hints): state.hints,
        gettext("not in the record"): not state.in_record,
    }
    rules = state.rules_name or describe_rules(state.rules)
    detail = each_of([rules, *(text for text, applies in details.items() if applies)])
    return Listed(titles[state.status], detail, Action("open", "game", state.key))


def stats_cards(stats: Stats) -> tuple[Card, ...]:
    """The record under each set of rules, and then what holds across them."""
    cards = [_record_card(each, stats.names.get(each.rules, "")) for each in stats.records]
    if not cards:
        cards.append(
            Card(gettext("Your record"), (Text(gettext("No finished games in the record yet.")),))
        )
    if stats.mistakes:
        lines = [_describe_mistakes(kind, count) for kind, count in stats.mistakes.items()]
        lines += filter(None, [describe_queue(Queue(stats.due, stats.next_due_in))])
        practice = Button(gettext("Practice"), Action("open", "practice"), "main")
        buttons = (practice,) if stats.due else ()
        card = Card(gettext("Your mistakes"), tuple(map(Text, lines)))
        cards.append(card._replace(buttons=buttons))
    if stats.puzzles:
        lines = [
            gettext(
                "{level}: solved {solved:,} of {played:,}, {hinted:,} with hints.",
                level=level_names().get(level, level),
                solved=solved,
                played=played,
                hinted=hinted,
            )
            for level, (played, solved, hinted) in stats.puzzles.items()
        ]
        cards.append(Card(gettext("Puzzles"), tuple(map(Text, lines))))
    return tuple(cards)


def count_bars(counts: Mapping[int, int]) -> tuple[Bar, ...]:
    """A bar for each number, in order, with the missing numbers too unless there are many."""
    span = range(min(counts, default=0), max(counts, default=-1) + 1)
    numbers = span if len(span) - len(counts) <= _MOST_GAPS else sorted(counts)
    sizes = {number: counts.get(number, 0) for number in numbers}
    return tuple(
        Bar(str(number), shown(size, ","), size / max(counts.values()))
        for number, size in sizes.items()
    )


def describe_import(counts: Mapping[str, int]) -> str:
    """What an import did."""
    lines = [ngettext("Added {count:,} game.", "Added {count:,} games.", counts["added"])]
    if updated := counts["updated"]:
        lines.append(
            ngettext(
                "Brought {count:,} game up to date.", "Brought {count:,} games up to date.", updated
            )
        )
    if known := counts["known"]:
        lines.append(
            ngettext(
                "{count:,} game was here already.", "{count:,} games were here already.", known
            )
        )
    others = {
        "grades": ngettext(
            "Added the grades and practice of {count:,} game.",
            "Added the grades and practice of {count:,} games.",
            counts["grades"],
        ),
        "puzzles": ngettext(
            "Added {count:,} puzzle.", "Added {count:,} puzzles.", counts["puzzles"]
        ),
        "lessons": ngettext(
            "Added {count} finished lesson.", "Added {count} finished lessons.", counts["lessons"]
        ),
        "open": ngettext(
            "Added {count:,} other thing that is unfinished.",
            "Added {count:,} other things that are unfinished.",
            counts["open"],
        ),
        "names": ngettext(
            "Added {count:,} set of named rules.",
            "Added {count:,} sets of named rules.",
            counts["names"],
        ),
        "names_kept": ngettext(
            "{count:,} name stands for other rules here, and was left as it is.",
            "{count:,} names stand for other rules here, and were left as they are.",
            counts["names_kept"],
        ),
    }
    return joined(*lines, *(line for name, line in others.items() if counts[name]))


def import_progress(games: int) -> str:
    """How far an import has come."""
    return ngettext(
        "Importing: {count:,} game so far.", "Importing: {count:,} games so far.", games
    )


def _record_card(record: Record, name: str) -> Card:
    share = gettext("{percent}%", percent=round(100 * record.won / record.played))
    accuracy = "-" if record.accuracy is None else describe_chance(record.accuracy)
    accuracy = about(accuracy) if record.ungraded and record.accuracies else accuracy
    figures = {
        gettext("Played"): shown(record.played, ","),
        gettext("Won"): share,
        gettext("Streak"): shown(record.streak, ","),
        gettext("Accuracy"): accuracy,
    }
    blocks: list[Block] = [
        Figures(tuple(figures.items())),
        *map(Text, _describe_record(record, share, accuracy)),
    ]
    if record.won:
        blocks.append(Chart(gettext("Wins by attempts"), count_bars(record.wins_by_attempts)))
    if len(record.accuracies) > 1:
        title = gettext("Accuracy over time, by game")
        if len(trend := record.trend) < len(record.accuracies):
            title = gettext("Average accuracy, by range of games")
        blocks.append(_trend_chart(title, trend))
    if len(by_date := record.trend_by_date) > 1:
        blocks.append(_trend_chart(gettext("Average accuracy, by date"), by_date))
    names = [name or describe_rules(record.rules)]
    if record.adversary:
        names.append(gettext("against the adversary"))
    return Card(as_heading(each_of(names), name), tuple(blocks))


def _trend_chart(title: str, trend: Iterable[Stretch | Period]) -> Chart:
    bars = []
    for first, last, accuracy in trend:
        label = shown(first) if first == last else f"{shown(first)}\u2013{shown(last)}"
        bars.append(Bar(label, gettext("{percent}%", percent=round(100 * accuracy)), accuracy))
    return Chart(title, tuple(bars))


def _describe_record(record: Record, share: str, accuracy: str) -> list[str]:
    lines = [
        gettext(
            "Played {played:,}, won {won:,} ({share}), {hinted:,} with hints.",
            played=record.played,
            won=record.won,
            share=share,
            hinted=record.hinted,
        ),
        gettext(
            "Streak {streak:,} ({unhinted:,} without hints), best {best:,}.",
            streak=record.streak,
            unhinted=record.unhinted_streak,
            best=record.best_streak,
        ),
    ]
    if streak := record.daily_streak:
        lines.append(
            ngettext("Daily streak: {count:,} day.", "Daily streak: {count:,} days.", streak)
        )
    if record.average:
        lines.append(
            gettext("A win takes {average:.2f} attempts on average.", average=record.average)
        )
    if record.par and record.par_proved:
        lines.append(
            gettext("Par is {par:.2f} attempts: the average of perfect play.", par=record.par)
        )
    elif record.par:
        lines.append(
            gettext("Par is about {par:.2f} attempts: an estimate of perfect play.", par=record.par)
        )
    if graded := len(record.accuracies):
        lines.append(
            ngettext(
                "Accuracy {accuracy}, over {count:,} graded game. Only best moves make 100%.",
                "Accuracy {accuracy}, over {count:,} graded games. Only best moves make 100%.",
                graded,
                accuracy=accuracy,
            )
        )
    if record.ungraded and is_graded_unasked(record.rules):
        lines.append(
            ngettext(
                "{count:,} game has not been graded yet, so the accuracy may change.",
                "{count:,} games have not been graded yet, so the accuracy may change.",
                record.ungraded,
            )
        )
    elif record.ungraded:
        lines.append(
            ngettext(
                "{count:,} game has no grade. A game this large is graded when you review it.",
                "{count:,} games have no grade. A game this large is graded when you review it.",
                record.ungraded,
            )
        )
    return lines


def _describe_mistakes(kind: str, count: int) -> str:
    return {
        "lost chance": ngettext(
            "{count:,} guess gave up a chance to win in time.",
            "{count:,} guesses gave up a chance to win in time.",
            count,
        ),
        "nothing new": ngettext(
            "{count:,} guess could tell you nothing new.",
            "{count:,} guesses could tell you nothing new.",
            count,
        ),
        "ignored a fact": ngettext(
            "{count:,} guess went against a simple deduction.",
            "{count:,} guesses went against a simple deduction.",
            count,
        ),
        "broke a row": ngettext(
            "{count:,} guess did not fit an earlier row.",
            "{count:,} guesses did not fit an earlier row.",
            count,
        ),
        "weak split": ngettext(
            "{count:,} guess left too many codes.", "{count:,} guesses left too many codes.", count
        ),
    }[kind]


def open_work(store: Store) -> list[tuple[Kind, str]]:
    """The kind and key of everything unfinished that has been acted on."""
    return cast("list[tuple[Kind, str]]", activities.list_open(store, _RECORDS))


def describe_open(store: Store, kind: Kind, key: str) -> Listed:
    """What a piece of open work is, and how far it has come."""
    activity = _ACTIVITIES[kind].load(Player(store), key)
    if not activity:
        raise NotSavedError
    names = {
        "game": gettext("Game"),
        "match": gettext("Match"),
        "puzzle": gettext("Puzzle"),
        "practice": gettext("Practice"),
        "lesson": gettext("Lesson"),
        "assist": gettext("Assist"),
    }
    screen, name = activity.screen(), names[kind]
    title = name if screen.title == name else labeled(name, screen.title)
    return Listed(title, screen.subtitle, Action("open", kind, key))


def is_open_work(line: activities.OpenLine, rules: Rules) -> bool:
    """Is this activity from a backup open work? If it could not be shown, this raises."""
    try:
        saved = activities.decode(_RECORDS[line.activity], rules, line.state)
        types = get_type_hints(type(saved))
        if all(_is_a(types[name], value) for name, value in vars(saved).items()):
            to_json(_ACTIVITIES[saved.kind].of(Player(None), saved).screen())
            return bool(saved.is_open)
    except (ArithmeticError, AssertionError, LookupError, RecursionError, TypeError, ValueError):
        pass
    raise wrong_value("state", line.state)


def _is_a(kind: Any, value: Any) -> bool:
    origin, options = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any(_is_a(option, value) for option in options)
    if origin is tuple and type(value) is tuple:
        kinds = options[:1] * len(value) if options[-1] is ... else options
        return len(kinds) == len(value) and all(map(_is_a, kinds, value))
    if origin is Literal:
        return value in options
    return type(value) is kind and (kind is not int or 0 <= value <= 2**31)
