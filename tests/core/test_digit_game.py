import pytest

from mastermind import MMGame


@pytest.mark.parametrize(
    ("guess", "complete", "partial"),
    [
        ("1000", 2, 0),
        ("1035", 0, 3),
        ("1500", 2, 1),
        ("5200", 3, 0),
        ("5400", 3, 0),
        ("5300", 4, 0),
    ],
)
def test_the_table(guess, complete, partial):
    game = MMGame(solution="5300")
    assert (game.num_complete(), game.num_partial(), game.num_guesses) == (0, 0, 0)
    assert game.guess(guess) is True
    assert (game.num_complete(), game.num_partial(), game.num_guesses) == (complete, partial, 1)
    assert game.is_game_over == (complete == 4)


@pytest.mark.parametrize(
    "text", ["", "530", "53000", "5306", "530²", "５300", "530 ", "5 3 0 0", 5300]
)
def test_a_malformed_guess_changes_nothing(text):
    game = MMGame(solution="5300")
    game.guess("1500")
    assert game.guess(text) is False
    assert (game.num_complete(), game.num_partial(), game.num_guesses) == (2, 1, 1)


def test_guessing_goes_on_without_limit_and_after_the_end():
    game = MMGame(solution="0011")
    assert all(game.guess(text) for text in ["2222"] * 30 + ["0011", "1100"])
    assert (game.is_game_over, game.num_guesses, game.num_partial()) == (True, 32, 4)


def test_solutions_repeat_digits_and_keep_leading_zeros():
    solutions = {MMGame(2, 3, seed=seed).solution for seed in range(200)}
    assert solutions == {a + b for a in "012" for b in "012"}
