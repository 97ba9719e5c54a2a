"""Showing past games and the record."""

from collections.abc import Sequence

from mastermind.console.board import show_board
from mastermind.console.charts import show_bars, show_table
from mastermind.console.terminal import Terminal
from mastermind.core.rules import counted
from mastermind.session import wording
from mastermind.session.session import Session
from mastermind.storage.record import Record
from mastermind.storage.saved import SavedGame


def show_games(terminal: Terminal, games: Sequence[SavedGame], older: int, page: int) -> None:
    """One line for each game, and a pointer to the `older` ones."""
    if not games:
        terminal.say("No games yet." if page == 1 else f"There is no page {page}.")
        return
    lines = [
        (
            game.id,
            f"{game.started.astimezone():%Y-%m-%d}",
            game.status,
            len(game.guesses),
            _notes(game),
        )
        for game in games
    ]
    show_table(terminal, ("Id", "Date", "Status", "Moves", "Rules"), lines, "<<<><")
    if not all(game.in_record for game in games):
        terminal.say("* Not in the record: the secret was given, revealed or played before.")
    if older:
        terminal.say(f"{counted(older, 'older game')}: mastermind history --page {page + 1}")


def show_game(terminal: Terminal, saved: SavedGame) -> None:
    """One game's board, with its secret only if it is over."""
    session = Session(saved.replay(), saved)
    terminal.say(f"Game {saved.id} ({wording.describe_game(session)})", style="bold")
    show_board(terminal, saved.id.rules, session.game.rows, session.secret)
    if saved.hints:
        terminal.say(f"{counted(saved.hints, 'hint')} used.")
    if session.is_over:
        terminal.say(" ".join(wording.describe_ending(session)))
    else:
        terminal.say(f"Unfinished. To go on: mastermind play --id {saved.id}")


def show_records(terminal: Terminal, records: Sequence[Record]) -> None:
    """The record under each set of rules."""
    if not records:
        terminal.say(wording.NO_RECORD)
    for record in records:
        if record is not records[0]:
            terminal.say()
        terminal.say(record.title, style="bold")
        terminal.say("\n".join(wording.describe_record(record)))
        show_bars(terminal, record.wins_by_attempts)


def _notes(game: SavedGame) -> str:
    notes = [
        str(game.id.rules),
        "daily" * bool(game.daily),
        "adversary" * game.is_adversary,
        counted(game.hints, "hint") * bool(game.hints),
    ]
    return ", ".join(filter(None, notes)) + " *" * (not game.in_record)
