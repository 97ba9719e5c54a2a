"""Drawing pegs and the board. Color only adds to what letters and shapes already say."""

from collections.abc import Sequence

from rich.text import Text

from mastermind.console.terminal import Terminal
from mastermind.core.pegs import Code, key_of
from mastermind.core.rules import Rules
from mastermind.core.scoring import Feedback, Row
from mastermind.session.palette import COLOR_PAINTS
from mastermind.session.wording import KEY_PEG_MARKS, describe_counts, key_peg_marks

_FRAME = {False: "╭╮╰╯├┤─│", True: "++++++-|"}


def marks_for(terminal: Terminal) -> str:
    """The key peg marks that this terminal can show."""
    return "Xo." if terminal.is_ascii else KEY_PEG_MARKS


def draw_peg(peg: int, padding: str = " ") -> Text:
    """A peg with its key on it. Both colors are set, so it reads on any background."""
    paint = COLOR_PAINTS[peg]
    return Text(f"{padding}{key_of(peg)}{padding}", style=f"bold {paint.ink} on {paint.fill}")


def draw_pegs(code: Code) -> Text:
    """Pegs in a line."""
    return Text(" ").join(map(draw_peg, code))


def say_symbols(terminal: Terminal, rules: Rules) -> None:
    """Ask for a code, and show what it may be made of."""
    terminal.say(f"Enter your {'digits' if rules.digits else 'colors'} in left to right order")
    terminal.say(f"Use {', '.join(map(str, rules.symbols))}:")
    if not rules.digits:
        keys = draw_pegs(rules.symbols) if terminal.draws else " ".join(str(rules.symbols))
        terminal.say(Text.assemble("Keys: ", keys))


def show_board(
    terminal: Terminal, rules: Rules, rows: Sequence[Row], secret: Code | None = None
) -> None:
    """The rows so far: a framed board on a terminal, and plain lines through a pipe."""
    if terminal.draws:
        terminal.say(_Board(terminal, rules, len(rows)).draw(rows, secret))
        return
    for number, row in enumerate(rows, start=1):
        terminal.say(f"{number:>2}. {row.guess.names}  {describe_counts(rules, row.feedback)}")


class _Board:
    """Lays the board out as roomily as the terminal's width allows."""

    def __init__(self, terminal: Terminal, rules: Rules, row_count: int) -> None:
        self.rules = rules
        self.marks = marks_for(terminal)
        self.frame = _FRAME[terminal.is_ascii]
        self.number_width = max(2, len(str(row_count)))
        is_roomy = 6 * rules.pegs + self.number_width + 8 <= terminal.out.width
        self.padding = " " * is_roomy

    def draw(self, rows: Sequence[Row], secret: Code | None) -> Text:
        covered = [Text(f"{self.padding}?{self.padding}", style="reverse dim")] * self.rules.pegs
        head = self._line("", self._pegs(secret) if secret else covered, Text())
        body = [
            self._line(str(number), self._pegs(row.guess), self._key_pegs(row.feedback))
            for number, row in enumerate(rows, start=1)
        ]
        width = max(
            line.cell_len
            for line in [head, *body, self._line("", covered, self._key_pegs(Feedback(0, 0)))]
        )
        top_left, top_right, bottom_left, bottom_right, left, right, across, down = list(self.frame)

        def rule(start: str, end: str) -> Text:
            return Text(start + across * (width + 2) + end, style="dim")

        def framed(line: Text) -> Text:
            fill = " " * (width - line.cell_len)
            return Text.assemble((down, "dim"), " ", line, fill, " ", (down, "dim"))

        divided = [rule(left, right), *map(framed, body)] if body else []
        lines = [rule(top_left, top_right), framed(head), *divided, rule(bottom_left, bottom_right)]
        return Text("\n").join(lines)

    def _line(self, number: str, pegs: Sequence[Text], key_pegs: Text) -> Text:
        label = (f"{number:>{self.number_width}} ", "dim")
        return Text.assemble(label, self.padding, Text(" ").join(pegs), "  ", key_pegs)

    def _pegs(self, code: Code) -> list[Text]:
        return [draw_peg(peg, self.padding) for peg in code]

    def _key_pegs(self, feedback: Feedback) -> Text:
        styles = dict(zip(self.marks, ("bold red", "bold", "dim"), strict=True))
        marks = key_peg_marks(self.rules, feedback, self.marks)
        return Text(self.padding).join(Text(mark, style=styles[mark]) for mark in marks)
