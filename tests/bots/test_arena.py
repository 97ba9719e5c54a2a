import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import COMMAND, ROOT, posix_only, refusal, run, run_json

TINY = ("--pegs", 2, "--colors", 4)


def python_bot(body):
    Path("bot.py").write_text(f"import os, sys, time\n\ndef guess(rules, rows):\n    {body}\n")
    return "bot.py:guess"


def program(source):
    Path("program.py").write_text(source)
    return shlex.join([sys.executable, "program.py"])


def test_built_ins_and_a_strategy_file_against_every_secret():
    run("solve", "--rules", "digits", "--strategy", "minimax", "--out", "knuth.json")
    names = ["optimal", "knuth.json", "consistent", "random"]
    optimal, knuth, consistent, random = run_json("arena", *names, "--rules", "classic")["bots"]
    assert [bot["games"] for bot in (optimal, knuth, consistent, random)] == [1296] * 4
    assert (optimal["total"], optimal["above_optimal"]) == (5625, 0)
    assert (knuth["total"], knuth["worst"], knuth["above_optimal"]) == (5801, 5, 176 / 1296)
    assert (consistent["won"], random["above_optimal"]) == (1296, None)
    assert "add --pegs 4 --colors 6 --repeats always" in refusal("arena", "knuth.json")


def test_the_examples_play_alike_on_the_same_secrets():
    bots = [
        f"{ROOT / 'examples/bot.py'}:guess",
        shlex.join([sys.executable, str(ROOT / "examples/protocol_bot.py")]),
    ]
    result = run("arena", *bots, "--games", 12, "--seed", 3, "--transcript", "games.jsonl")
    assert result.stdout.count("12/12") == 2
    games = [json.loads(line) for line in Path("games.jsonl").read_text().splitlines()]
    assert [game["bot"] for game in games] == [bots[0]] * 12 + [bots[1]] * 12
    assert [game["rows"] for game in games[:12]] == [game["rows"] for game in games[12:]]
    assert all(game["rows"][-1]["guess"] == game["secret"] for game in games)


def test_a_bot_that_prints_and_reads_does_no_harm():
    body = "print('[red]hi'); os.write(1, b'{}\\n'); sys.stdin.read(); return 'blue black'"
    (bot,) = run_json("arena", python_bot(body), *TINY, "--attempts", 0)["bots"]
    assert (bot["games"], bot["won"], bot["forfeits"]) == (12, 1, [])


def test_a_bot_is_sent_only_the_rules_and_the_rows():
    source = """import sys
for line in sys.stdin:
    print(line, end="", file=sys.stderr)
    print('{"guess": "bk"}', flush=True)
"""
    result = run("arena", program(source), *TINY, "--games", 1, "--attempts", 2, "--seed", 1)
    requests = [json.loads(line) for line in result.stderr.splitlines() if line.startswith("{")]
    assert [set(request) for request in requests] == [{"rules", "symbols", "rows"}] * 2


@pytest.mark.parametrize(
    ("make", "text", "reason"),
    [
        (python_bot, "return 1 / 0", "raised ZeroDivisionError: division by zero (bot.py, line 4)"),
        (python_bot, "sys.exit()", "exited"),
        (python_bot, "return 'bb'", "guessed illegally: BLUE is used twice"),
        (python_bot, "return None", "guessed illegally: None is not a code"),
        (program, "import time; time.sleep(60)", "took more than 0.3 s"),
        (program, "input(); print('hello')", "printed 'hello'"),
        (program, "input(); print('{\"guess\": 12}')", 'no "guess" string'),
        (program, "while True: print('[' * 999, end='')", "not a JSON object"),
    ],
)
def test_a_hopeless_bot_forfeits_and_is_dropped(make, text, reason):
    timeout = 0.3 if "sleep" in text else 20
    bad, good = run_json("arena", make(text), "consistent", *TINY, "--timeout", timeout)["bots"]
    assert (bad["games"], bad["won"], bad["gave_up"], good["won"]) == (10, 0, True, 12)
    assert all(reason in forfeit["reason"] for forfeit in bad["forfeits"])


def test_a_fault_costs_one_game_and_names_its_secret():
    body = "return os._exit(1) if rows and rows[0].feedback == (0, 2) else 'bk'"
    result = run("arena", python_bot(body), *TINY)
    assert "1/12" in result.stdout
    assert "forfeited 1 game:\n  secret KB, move 2: exited" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nobody"], "not a bot"),
        (["missing.py:guess"], "no file missing.py"),
        (["bot.py"], "bot.py:guess"),
        (["bot.py:other"], "no function called other"),
        (["'unclosed"], "cannot be read as a command"),
        (["random", "--games", 0], "--games"),
        (["random", "--timeout", "nan"], "timeout"),
        (["random", "--transcript", "nowhere/t.jsonl"], "nowhere"),
    ],
)
def test_bad_requests(arguments, cause):
    python_bot("pass")
    assert cause in refusal("arena", *arguments)


@posix_only
@pytest.mark.parametrize("ending", ["timeout", "terminate"])
def test_no_process_is_left_behind(ending):
    bot = python_bot("os.fork(); open('started', 'w'); time.sleep(600)")
    timeout = "2" if ending == "timeout" else "500"
    arena = subprocess.Popen(
        [*COMMAND, "arena", bot, "--games", "1", "--timeout", timeout], stderr=subprocess.PIPE
    )
    while not Path("started").exists() and arena.poll() is None:
        time.sleep(0.05)
    if ending == "terminate":
        arena.terminate()
    # The bot and its child hold this pipe open for as long as they live.
    assert b"Traceback" not in arena.communicate(timeout=60)[1]
    assert Path("started").exists()
