import io

from mastermind import Codebreaker, Codemaker, Game
from mastermind.console import ask


def test_a_game_from_python_asks_again_after_a_typo(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("bbkk\nbkwo\nquit\nbkow\n"))
    game = Game(Codemaker(secret="bkow"), Codebreaker(ask))
    assert (game.play(), game.attempt) == ("playing", 1)
    assert (game.play(), game.attempt) == ("won", 2)
    printed = capsys.readouterr()
    assert "(2 exact, 2 misplaced)" in printed.out
    assert "used twice" in printed.err
