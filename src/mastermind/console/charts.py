"""Bar charts and tables."""

from collections.abc import Iterable, Mapping, Sequence

from rich.text import Text

from mastermind.console.terminal import Terminal

_LONGEST_BAR = 36
_MOST_GAPS = 20


def show_bars(terminal: Terminal, counts: Mapping[int, int]) -> None:
    """One bar for each number of guesses."""
    if not counts:
        return
    span = range(min(counts), max(counts) + 1)
    block = "#" if terminal.is_ascii else "█"
    for guesses in span if len(span) - len(counts) <= _MOST_GAPS else sorted(counts):
        count = counts.get(guesses, 0)
        length = -(-count * _LONGEST_BAR // max(counts.values()))
        terminal.say(Text.assemble(f"{guesses:>4} ", (block * length, "cyan"), f" {count:,}"))


def show_table(
    terminal: Terminal, headings: Sequence[str], rows: Iterable[Sequence[object]], align: str
) -> None:
    """Columns aligned by one of `<` and `>` each. Cells are never cut short: ids get copied."""
    lines = [list(headings), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            f"{cell:{side}{width}}" for cell, side, width in zip(line, align, widths, strict=True)
        )
        terminal.say("  ".join(cells).rstrip(), style="bold" if line is lines[0] else None)
