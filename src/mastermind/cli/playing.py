"""The commands that play and score."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from mastermind.cli.options import AsJson, RuleOptions, Seed, print_json
from mastermind.core import scoring
from mastermind.core.errors import MastermindError, quoted
from mastermind.core.ids import GameId

if TYPE_CHECKING:
    from mastermind.session.request import Request


@dataclass
class GameOptions:
    """Which game to play."""

    new: Annotated[bool, typer.Option("--new", help="Start afresh; other games are kept.")] = False
    daily: Annotated[bool, typer.Option("--daily", help="Today's game, or that of DATE.")] = False
    day: Annotated[
        str | None, typer.Argument(metavar="[DATE]", help="With --daily: a day, as 2027-01-31.")
    ] = None
    game_id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help="Play or resume the game with this id.")
    ] = None
    two_player: Annotated[
        bool, typer.Option("--two-player", help="One player types the secret, unseen.")
    ] = False
    adversary: Annotated[
        bool, typer.Option("--adversary", help="Face a codemaker that dodges, but never lies.")
    ] = False
    secret: Annotated[
        str | None, typer.Option("--secret", metavar="CODE", help="Use this secret.")
    ] = None
    seed: Seed = None
    reveal: Annotated[bool, typer.Option("--reveal", help="Show the secret from the start.")] = (
        False
    )

    def request(self, options: RuleOptions) -> "Request":
        """What the session layer is asked for."""
        from mastermind.session.request import Request, parse_day

        self._refuse_conflicts()
        rules = options.rules()
        day = date.today() if self.day is None else parse_day(self.day)
        with options.reading("--secret"):
            secret = None if self.secret is None else rules.parse_secret(self.secret)
        return Request(
            rules=rules if options.are_given else None,
            secret=secret,
            seed=self.seed,
            game_id=None if self.game_id is None else GameId.parse(self.game_id),
            daily=day if self.daily else None,
            two_player=self.two_player,
            adversary=self.adversary,
            reveal=self.reveal,
            new=self.new,
        )

    def _refuse_conflicts(self) -> None:
        if self.day is not None and not self.daily:
            raise MastermindError(
                f"unexpected {quoted(self.day)}: a command goes first, and a date after --daily"
            )
        given = {
            "--daily": self.daily,
            "--id": self.game_id is not None,
            "--two-player": self.two_player,
            "--adversary": self.adversary,
            "--secret": self.secret is not None,
            # The adversary and a given secret leave nothing to chance, so a seed does no harm.
            "--seed": self.seed is not None and self.secret is None and not self.adversary,
        }
        if len(flags := [flag for flag in given if given[flag]]) > 1:
            raise MastermindError(f"{' and '.join(flags)} each choose the secret: use only one")


def play(game: GameOptions, options: RuleOptions) -> None:
    """Play in the terminal. This is what `mastermind` alone does."""
    from mastermind.console import play as console

    console.play(game.request(options))


def gui(game: GameOptions, options: RuleOptions) -> None:
    """Play in a window."""
    request = game.request(options)
    try:
        from mastermind.window.launch import launch
    except ModuleNotFoundError:
        raise MastermindError(
            'the window needs the "gui" extra: pip install "PySide6-Essentials", '
            'or ".[gui]" in the checkout'
        ) from None
    except ImportError as error:
        raise MastermindError(
            f"Qt needs a system library ({error}): install it, or play in the terminal"
        ) from None
    launch(request)


def score(
    secret: Annotated[str, typer.Argument(metavar="SECRET", help="The hidden code.")],
    guess: Annotated[str, typer.Argument(metavar="GUESS", help="The code that is tried.")],
    options: RuleOptions,
    as_json: AsJson = False,
) -> None:
    """Score one guess against a secret."""
    from mastermind.session.wording import describe_response

    rules = options.rules()
    with options.reading("the secret"):
        hidden = rules.parse_secret(secret)
    with options.reading("the guess"):
        feedback = scoring.score(hidden, rules.parse(guess))
    if as_json:
        print_json(feedback._asdict())
    else:
        print(describe_response(rules, feedback))
