"""The commands that build and check whole strategies."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from mastermind import solver
from mastermind.cli.options import (
    ANSWER_IS_NO,
    AsJson,
    Force,
    RuleOptions,
    check_output,
    print_error,
    print_json,
)
from mastermind.core.errors import MastermindError
from mastermind.core.language import sentence
from mastermind.core.pegs import Code
from mastermind.core.rules import Rules
from mastermind.core.scoring import Row
from mastermind.files import data_folder
from mastermind.solver import NoStrategyError, Progress, Solution, Tally, reports
from mastermind.solver.solving import distinct_openings, position_rows
from mastermind.solver.space.codes import all_secrets
from mastermind.solver.strategies import knuth
from mastermind.solver.strategies.files import is_strategy, renderer_for

_QUIET_SECONDS = 0.7
"""A solve that ends sooner shows no progress bar, and so need not import one."""


def _for_search(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel="For optimal")


@dataclass
class SolveOptions:
    """Which strategy to build, and the limits on the search."""

    strategy: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="entropy (default), minimax, parts, expected or optimal.",
        ),
    ] = None
    opening: Annotated[str | None, typer.Option(metavar="CODE", help="Fix the next guess.")] = None
    after: Annotated[
        list[str] | None,
        typer.Option(metavar="ROW", help="Solve the position after this row. May be repeated."),
    ] = None
    threads: Annotated[int | None, typer.Option(metavar="N", help="The default is every core.")] = (
        None
    )
    objective: Annotated[
        str | None,
        _for_search("NAME", "total, or worst: the fewest guesses that always suffice."),
    ] = None
    max_guesses: Annotated[int | None, _for_search("N", "Never need more than N guesses.")] = None
    below: Annotated[int | None, _for_search("N", "Look only for a total below N.")] = None
    width: Annotated[int | None, _for_search("W", "Try only the W best-looking guesses.")] = None
    seconds: Annotated[float | None, _for_search("S", "Stop then, with the best so far.")] = None
    cluster: Annotated[str | None, _for_search("ADDRESS", "A Dask scheduler, or local.")] = None
    memory: Annotated[int, _for_search("MB", "The cap on the search's memo.")] = 512

    def name(self) -> str:
        """The strategy's name."""
        for_search = (
            self.objective,
            self.max_guesses,
            self.below,
            self.width,
            self.seconds,
            self.cluster,
        )
        is_search = any(option is not None for option in for_search)
        return (self.strategy or ("optimal" if is_search else "entropy")).strip().lower()

    def goal(self) -> str:
        """The objective's name."""
        return (self.objective or "total").strip().lower()

    def run(self, rules: Rules, after: tuple[Row, ...], opening: Code | None) -> Solution:
        """Solve, showing progress."""

        @cache
        def bar() -> Callable[[str, float | None], None]:
            from mastermind.console.progress import progress_bar

            return stack.enter_context(progress_bar(_terminal(), quiet_seconds=0))

        def report(progress: Progress) -> None:
            if time.monotonic() > started + _QUIET_SECONDS:
                bar()(reports.describe_progress(rules, progress), progress.fraction)

        with ExitStack() as stack:
            started = time.monotonic()
            return solver.solve(
                rules,
                self.name(),
                max_guesses=self.max_guesses,
                width=self.width,
                threads=self.threads,
                memory=self.memory,
                checkpoints=data_folder() / "searches" if self.name() == "optimal" else None,
                progress=report,
                objective=self.goal(),
                opening=opening,
                seconds=self.seconds,
                cluster=self.cluster,
                after=after,
                below=self.below,
            )


def solve(
    settings: SolveOptions,
    options: RuleOptions,
    openings: Annotated[
        bool, typer.Option("--openings", help="List every distinct first guess with its total.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the strategy: .json, .knuth, .dot.")
    ] = None,
    depth: Annotated[
        int | None, typer.Option(metavar="N", help="Draw only the first N guesses in a .dot file.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Build a whole strategy, by a heuristic or by exact search."""

    rules = options.rules()
    opening = None if settings.opening is None else rules.parse(settings.opening)

    def deliver(solution: Solution) -> None:
        try:
            _show_solution(settings, rules, after, opening, solution, as_json)
        finally:
            # Save the strategy even if printing fails on a closed pipe.
            if out:
                solver.save(solution.strategy, out, depth=depth)

    if openings and (out or opening):
        raise MastermindError("--openings makes a table: leave out --opening and --out")
    if out:
        if renderer_for(out, depth) is knuth.write:
            knuth.require_counts(rules)
        check_output(out, force, is_strategy)
    elif depth is not None:
        raise MastermindError("--depth is for a picture: add --out FILE.dot")
    is_sized = options.pegs or options.colors
    if is_sized and rules.repeats == "never" and not (options.preset or options.repeats):
        size = f"{rules.pegs}x{rules.colors}"
        print_error(f"these codes have no repeats; for the game with repeats, use --rules {size}")
    secrets = 0
    try:
        after = position_rows(rules, settings.after or ())
        secrets = _count_after(rules, after)
        if openings:
            _list_openings(settings, rules, after, as_json)
        else:
            deliver(settings.run(rules, after, opening))
    except NoStrategyError as error:
        _answer_no(error, _no_solution(secrets, error) if as_json else None)
    except solver.SearchInterrupted as interruption:
        _terminal().warn(reports.describe_interruption(bool(interruption.best) and not openings))
        if interruption.best and not openings:
            deliver(interruption.best)
        raise


def verify(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="JSON, or Knuth's notation.")],
    as_json: AsJson = False,
) -> None:
    """Replay a strategy file against every secret."""

    strategy = solver.load(file)
    try:
        _show(solver.verify(strategy), [reports.VERIFIED], as_json)
    except solver.WrongStrategyError as error:
        nothing = {
            "secrets": _count_after(strategy.rules, strategy.after),
            "total": None,
            "worst": None,
        }
        _answer_no(error, {**nothing, "reason": str(error)} if as_json else None)


def _list_openings(
    settings: SolveOptions, rules: Rules, after: tuple[Row, ...], as_json: bool
) -> None:

    documents, rows = [], []
    for guess in distinct_openings(rules, after):
        outcome: Solution | NoStrategyError
        try:
            outcome = settings.run(rules, after, guess)
            documents.append({"guess": str(guess), **outcome.to_dict()})
        except NoStrategyError as error:
            outcome = error
            documents.append(
                {"guess": str(guess), **_no_solution(_count_after(rules, after), error)}
            )
        rows.append(reports.describe_opening(guess, outcome, settings.name()))
    if as_json:
        print_json({"openings": documents})
    else:
        from mastermind.console.cards import show_table

        show_table(_terminal(), reports.OPENING_HEADINGS, rows, "<>>><")


def _count_after(rules: Rules, after: tuple[Row, ...]) -> int:

    return len(all_secrets(rules).narrow(after)) if after else rules.secret_count


def _no_solution(secrets: int, error: NoStrategyError) -> dict[str, object]:
    figures = {"secrets": secrets, "total": None, "worst": None, "lower": error.lower}
    return figures | {"optimal": False, "reason": str(error)}


def _answer_no(reason: Exception, document: dict[str, object] | None) -> NoReturn:
    if document:
        print_json(document)
    else:
        print(sentence(reason))
    raise typer.Exit(ANSWER_IS_NO)


def _show_solution(
    settings: SolveOptions,
    rules: Rules,
    after: tuple[Row, ...],
    opening: Code | None,
    solution: Solution,
    as_json: bool,
) -> None:

    is_worst, name = settings.goal() == "worst", settings.name()
    limit = solution.worst if is_worst else settings.max_guesses
    title = reports.describe_solution(rules, solution, name, limit, opening, after)
    proof = reports.describe_proof(solution, name, is_worst and not settings.width)
    _show(solution, [title, *proof], as_json)


def _show(tally: Tally, heading: Sequence[str], as_json: bool) -> None:
    if as_json:
        print_json(tally.to_dict())
        return

    from mastermind.console.cards import show_cards
    from mastermind.core.cards import Card, Chart, Text
    from mastermind.session.record import count_bars

    title, *notes = heading
    lines = map(Text, (reports.describe_tally(tally), *notes))
    chart = Chart("", count_bars(tally.distribution))
    show_cards(_terminal(), Rules(), [Card(title, (*lines, chart))])


def _terminal() -> Any:
    # Loading Rich takes as long as building a small tree, and JSON needs none of it.
    from mastermind.console.terminal import Terminal

    return Terminal()
