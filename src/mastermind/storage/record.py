"""The player's record: wins, streaks and attempts under each set of rules."""

from collections import Counter
from dataclasses import dataclass, field

from mastermind.core.protocols import Status
from mastermind.core.rules import Rules
from mastermind.storage.store import Store


@dataclass
class Record:
    """The finished games under one set of rules. Giving up counts as a loss."""

    rules: Rules
    adversary: bool
    played: int = 0
    hinted: int = 0
    streak: int = 0
    best_streak: int = 0
    wins_by_attempts: Counter[int] = field(default_factory=Counter)

    @property
    def title(self) -> str:
        """What these games have in common."""
        return f"{self.rules}{', against the adversary' * self.adversary}"

    @property
    def won(self) -> int:
        """How many games were won."""
        return self.wins_by_attempts.total()

    @property
    def average(self) -> float | None:
        """The attempts that a win takes, if there has been one."""
        total = sum(attempts * wins for attempts, wins in self.wins_by_attempts.items())
        return total / self.won if self.won else None

    def add(self, won: bool, attempts: int, hinted: bool) -> None:
        """Count the next game."""
        self.played += 1
        self.hinted += hinted
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        if won:
            self.wins_by_attempts[attempts] += 1


def read_records(store: Store) -> list[Record]:
    """One record for each set of rules, the most played first."""
    records: dict[tuple[object, ...], Record] = {}
    with store.database.reading() as connection:
        # Replaying every game would take seconds on a large store; the columns say enough.
        games = connection.execute(
            "SELECT pegs, colors, attempts, repeats, digits, adversary, status = ?, hints > 0,"
            " (length(guesses) + 1) / (pegs + 1)"
            " FROM games WHERE in_record AND status != 'playing' ORDER BY touched",
            [Status.WON.value],
        )
        for game in games:
            kind, (won, hinted, attempts) = game[:6], game[6:]
            if kind not in records:
                pegs, colors, limit, repeats, digits, adversary = kind
                rules = Rules(pegs, colors, limit, repeats, bool(digits))
                records[kind] = Record(rules, bool(adversary))
            records[kind].add(won, attempts, hinted)
    return sorted(records.values(), key=lambda record: -record.played)
