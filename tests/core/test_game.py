from collections import Counter

import pytest
from helpers import all_secrets, fitting

from mastermind import (
    Code,
    Codebreaker,
    Codemaker,
    Feedback,
    Game,
    GameOverError,
    ICodebreaker,
    ICodemaker,
    IGame,
    IllegalCodeError,
    KeyPeg,
    MastermindError,
    Rules,
)


def test_secrets_are_uniform():
    codemaker, each = Codemaker(seed=1), 40
    counts = Counter(codemaker.generate_secret_code() for _ in range(1680 * each))
    assert set(counts) == set(all_secrets(Rules()))
    chi_square = sum((count - each) ** 2 / each for count in counts.values())
    # 1,679 degrees of freedom: the mean is 1,679 and the standard deviation 58.
    assert 1679 - 4 * 58 < chi_square < 1679 + 4 * 58


def test_a_seed_repeats_the_secret():
    assert Codemaker(seed=7).secret_code == Codemaker(seed=7).secret_code
    assert len({Codemaker(seed=seed).secret_code for seed in range(10)}) > 5


def test_each_response_replaces_the_last():
    codemaker = Codemaker(secret="bkow")
    assert codemaker.check_attempted_code("kbor") == (1, 2)
    assert codemaker.codemaker_response == (KeyPeg.RED, KeyPeg.WHITE, KeyPeg.WHITE)
    codemaker.check_attempted_code("yrgp")
    assert codemaker.codemaker_response == ()


@pytest.mark.parametrize(("tenth", "status"), [("bkow", "won"), ("bkoy", "lost")])
def test_the_tenth_attempt_is_the_last(tenth, status):
    game = Game(Codemaker(secret="bkow"), Codebreaker(["yrgp"] * 9 + [tenth, "bkow"]))
    assert (game.attempt, game.status) == (0, "playing")
    assert (game.play(), game.attempt) == (status, 10)
    with pytest.raises(GameOverError):
        game.submit("bkow")


def test_no_attempt_limit():
    game = Game(Codemaker(Rules(attempts=0), secret="bkow"), Codebreaker(["yrgp"] * 50))
    assert (game.play(), game.attempt) == ("playing", 50)


def test_an_illegal_attempt_costs_nothing():
    game = Game()
    with pytest.raises(IllegalCodeError):
        game.submit("bbko")
    assert game.rows == ()
    assert not Codebreaker().check_code("bbko")
    assert Codebreaker().check_code("bkow")


def test_a_strategy_sees_the_rules_and_the_rows():
    codemaker = Codemaker(Rules.preset("digits"), secret="5300")
    game = Game(codemaker, Codebreaker(lambda rules, rows: fitting(rules, rows)[0]))
    assert game.play() == "won"
    assert game.rows[0] == (Code("0000"), (2, 0))


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: Game().play(), "no codebreaker"),
        (lambda: Game(Rules()), "not a codemaker"),
        (lambda: Game(Codemaker(), print), "not a codebreaker"),
        (lambda: Codemaker("RGBY"), "secret="),
        (lambda: Codebreaker("RGBY"), "list of attempts"),
        (lambda: Game(None, Codebreaker(lambda rules, rows: None)).play(), "None is not a code"),
    ],
)
def test_a_beginners_mistakes_are_explained(mistake, advice):
    with pytest.raises(MastermindError, match=advice):
        mistake()


def test_either_player_can_be_replaced():
    class Pushover:
        secret_code, codemaker_response = Code("BKOW"), ()

        def generate_secret_code(self):
            return self.secret_code

        def check_attempted_code(self, attempt):
            return Feedback(4, 0)

    class Parrot:
        def get_codebreaker_attempt(self):
            return "red green pink yellow"

        def check_code(self, attempt):
            return True

    game = Game(Pushover(), Parrot())
    assert game.play() == "won"
    assert all(isinstance(each, ICodemaker) for each in (Pushover(), Codemaker()))
    assert all(isinstance(each, ICodebreaker) for each in (Parrot(), Codebreaker()))
    assert isinstance(game, IGame)
