"""Showing how bots did."""

from collections.abc import Sequence

from mastermind.bots.arena import Standing
from mastermind.console.charts import show_table
from mastermind.console.terminal import Terminal
from mastermind.core.rules import counted

_MOST_FORFEITS = 3


def show_standings(
    terminal: Terminal, standings: Sequence[Standing], gaps: Sequence[float | None]
) -> None:
    """The table, with each bot's distance from optimal play if it is known, and then forfeits."""
    lines = [
        (
            standing.name,
            f"{standing.won}/{standing.games}",
            "-" if standing.average is None else f"{standing.average:.4f}",
            standing.worst or "-",
            f"{standing.seconds_a_move * 1000:.3f}",
            "-" if gap is None else f"{gap:+.4f}",
        )
        for standing, gap in zip(standings, gaps, strict=True)
    ]
    show_table(
        terminal, ("Bot", "Won", "Average", "Worst", "ms a move", "Above optimal"), lines, "<>>>>>"
    )
    for standing in standings:
        if standing.forfeits:
            ending = ", and the arena gave up on it" * standing.gave_up
            terminal.say(
                f"\n{standing.name} forfeited {counted(len(standing.forfeits), 'game')}{ending}:"
            )
        for result in standing.forfeits[:_MOST_FORFEITS]:
            terminal.say(f"  secret {result.secret}, move {len(result.rows) + 1}: {result.forfeit}")
