import subprocess
import sys

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import ROOT, oracle_score

import mastermind.bots.gym  # noqa: F401
from mastermind import Code, Rules


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rules", ["standard", "digits", Rules(16, 12, 0, "always"), Rules(1, 2, 1)]
)
def test_gymnasiums_own_checker(rules):
    check_env(gymnasium.make("Mastermind-v0", rules=rules).unwrapped)


def test_an_episode_shows_the_secret_only_at_its_end():
    env = gymnasium.make("Mastermind-v0", rules=Rules(attempts=2), render_mode="ansi")
    board, info = env.reset(seed=5)
    assert (set(board.flat), info, env.render()) == ({-1}, {}, "")
    board, *outcome, info = env.step([0, 0, 1, 2])
    assert (board[0].tolist(), outcome, list(info)) == (
        [0, 0, 1, 2, -1, -1],
        [-1, False, False],
        ["illegal"],
    )
    board, *outcome, info = env.step([0, 1, 2, 3])
    feedback = oracle_score(info["secret"], "BKOW")
    assert (tuple(board[1, 4:]), outcome) == (feedback, [-1, True, False])
    assert env.render() == "BBKO=illegal\nBKOW={},{}\n".format(*feedback)
    env.reset(seed=5)
    assert env.step(list(Code(info["secret"])))[1:] == (0, True, False, info)


def test_without_an_attempt_limit_an_episode_is_truncated():
    env = gymnasium.make("Mastermind-v0", rules=Rules(attempts=0))
    env.reset(seed=1)
    assert [env.step([0, 0, 0, 0])[2:4] for _ in range(100)] == [(False, False)] * 99 + [
        (False, True)
    ]


def test_the_example():
    *_, win, ending = subprocess.check_output(
        [sys.executable, ROOT / "examples/gym_loop.py"], text=True
    ).splitlines()
    assert win == f"{ending[-4:]}=4,0"
