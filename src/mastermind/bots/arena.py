"""The referee: playing a bot against many secrets, and keeping its score."""

import random
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mastermind.bots import MOST_GUESSES
from mastermind.core.errors import MastermindError
from mastermind.core.game import Game
from mastermind.core.numbering import MOST_LISTED, secret_at
from mastermind.core.pegs import Code
from mastermind.core.players import Codemaker, Guesser
from mastermind.core.protocols import Status
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row

_PATIENCE = 10


class Result(NamedTuple):
    """One game. `forfeit` says what the bot did wrong, if anything."""

    secret: Code
    rows: tuple[Row, ...]
    is_won: bool
    forfeit: str | None


@dataclass
class Standing:
    """A bot's score so far. `total` and `worst` count the guesses of the games that it won."""

    name: str
    games: int = 0
    won: int = 0
    total: int = 0
    worst: int = 0
    moves: int = 0
    seconds: float = 0.0
    forfeits: list[Result] = field(default_factory=list)
    gave_up: bool = False

    @property
    def average(self) -> float | None:
        """The guesses that a win takes."""
        return self.total / self.won if self.won else None

    @property
    def seconds_a_move(self) -> float:
        """The time that the bot takes over a move."""
        return self.seconds / max(self.moves, 1)

    def add(self, result: Result) -> None:
        """Count a game."""
        self.games += 1
        if result.is_won:
            self.won += 1
            self.total += len(result.rows)
            self.worst = max(self.worst, len(result.rows))
        if result.forfeit:
            self.forfeits.append(result)


def choose_secrets(rules: Rules, games: int | None, seed: int) -> list[Code]:
    """Every secret, or `games` of them, shuffled. None comes twice before all have come once."""
    count = rules.secret_count
    games = count if games is None else games
    if not 1 <= games <= MOST_LISTED:
        raise MastermindError(
            f"the arena plays 1 to {MOST_LISTED:,} games, not {games:,}: use --games"
        )
    chance, indexes = random.Random(seed), list[int]()
    while len(indexes) < games:
        indexes += chance.sample(range(count), min(count, games - len(indexes)))
    return [secret_at(rules, index) for index in indexes]


def contest(
    bot: Guesser, rules: Rules, secrets: Iterable[Code], standing: Standing
) -> Iterator[Result]:
    """Play the secrets one by one, keeping `standing` up to date."""
    streak = 0
    for secret in secrets:
        result = _play(bot, rules, secret, standing)
        standing.add(result)
        yield result
        streak = streak + 1 if result.forfeit else 0
        # Each game played properly earns more patience, so only a hopeless bot is dropped.
        if streak >= _PATIENCE + standing.games - len(standing.forfeits):
            standing.gave_up = True
            return


def _play(bot: Guesser, rules: Rules, secret: Code, standing: Standing) -> Result:
    game = Game(
        Codemaker(rules if rules.attempts else replace(rules, attempts=MOST_GUESSES), secret=secret)
    )
    while game.status is Status.PLAYING:
        started = time.perf_counter()
        try:
            guess = bot(rules, game.rows)
        except MastermindError as error:
            return Result(secret, game.rows, False, str(error))
        finally:
            standing.moves += 1
            standing.seconds += time.perf_counter() - started
        try:
            game.submit(guess)
        except MastermindError as error:
            return Result(secret, game.rows, False, f"guessed illegally: {error}")
    return Result(secret, game.rows, game.status is Status.WON, None)
