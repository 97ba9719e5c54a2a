"""Stores written by every released format must open whole. Never rewrite a fixture."""

import shutil
from pathlib import Path

from helpers import run, run_json

GAMES = [
    ("SV51-J0BT-7E5Q", "abandoned", "BKOW=2,0 YRGP=1,1", 1, True),
    ("DAK6-X0JF-33VP", "won", "1000=2,0 5300=4,0", 0, False),
    ("X001-TMP4-HT15-QDAW-R", "lost", "BKOW=1,3", 0, True),
    ("SA8C-613X-H6GP", "playing", "BKOW=0,2 KBYR=0,2", 0, True),
    ("C0QJ-90VF-RC5P", "won", "BBKK=3,0 BWKK=4,0", 0, True),
    ("SNDM-C0H2-N0RB", "playing", "BKOW=0,3", 0, True),
]


def test_format_1(home):
    home.mkdir()
    shutil.copy(Path(__file__).parent / "fixtures/format-1.sqlite3", home / "games.sqlite3")
    games = run_json("history")["games"]
    for game in games:
        game["rows"] = " ".join("{guess}={exact},{misplaced}".format(**row) for row in game["rows"])
    keys = ("id", "status", "rows", "hints", "in_record")
    assert [tuple(game[key] for key in keys) for game in games] == GAMES
    assert (games[0]["daily"], games[3]["adversary"]) == ("2027-01-31", True)
    assert run_json("stats").items() >= {"played": 3, "won": 1}.items()
    assert "in 2 attempts" in run(typed="ORANGE WHITE BLACK RED").stdout
    assert run_json("stats").items() >= {"played": 4, "won": 2}.items()
