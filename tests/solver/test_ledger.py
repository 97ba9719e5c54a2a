"""The ledger of the 5x8 proof is whole, and its sums hold. Only `score` is trusted here."""

import csv
import functools
import itertools
import random
import runpy
import sys
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import ROOT

from mastermind import Code, Row, Rules, coach, score
from mastermind.clues.rows import parse_rows
from mastermind.coach.par import find_par
from mastermind.coach.position import Position
from mastermind.solver import NoStrategyError, load, solve
from mastermind.solver.deadline import Deadline

pytestmark = pytest.mark.unsanitized
SUPER = Rules.preset("super")


def read(path):
    """The latest line for each piece."""
    with path.open(newline="") as file:
        return {(line["rows"], line["guess"]): line for line in csv.DictReader(file)}


LEDGER = read(ROOT / "results/super.csv")


def renamed(pegs):
    names = {}
    return tuple(names.setdefault(peg, len(names)) for peg in pegs)


@functools.cache
def orders(opening):
    """The orders of the places that put an opening in its lowest form."""
    forms = {
        order: renamed(opening[at] for at in order)
        for order in itertools.permutations(range(len(opening)))
    }
    return [order for order, form in forms.items() if form == min(forms.values())]


def kind(opening, guess=()):
    """What two guesses have in common with every renaming and rearranging of them."""
    return min(
        renamed(code[at] for code in (opening, guess) if code for at in order)
        for order in orders(opening)
    )


def check_ledger(rules, ledger):
    """Check each part that is there, and return the bound for each opening that has them all."""
    codes = list(map(Code, itertools.product(rules.symbols, repeat=rules.pegs)))
    guesses, bounds = defaultdict(list), {}
    for (rows, guess), line in ledger.items():
        guesses[rows] += [line] if guess else []
    for opening in map(rules.parse, {rows.partition("=")[0] for rows in guesses if rows}):
        parts, kinds = defaultdict(list), None
        for code in codes:
            if code != opening:
                parts[str(Row(opening, score(code, opening)))].append(code)
        for rows, part in parts.items():
            if not (line := ledger.get((rows, ""))):
                continue
            assert int(line["codes"]) == len(part)
            if guesses[rows]:
                kinds = kinds or {kind(opening, code): code for code in codes}
                tried = {kind(opening, rules.parse(it["guess"])) for it in guesses[rows]}
                for missing in kinds.keys() - tried:  # Only a guess that tells nothing may be.
                    assert len({score(code, kinds[missing]) for code in part}) == 1
                assert min(int(it["at_least"]) for it in guesses[rows]) >= int(line["at_least"])
        if all((rows, "") in ledger for rows in parts):
            bounds[kind(opening)] = len(codes) + sum(
                int(ledger[it, ""]["at_least"]) for it in parts
            )
    if whole := ledger.get(("", "")):
        assert bounds.keys() == {kind(code) for code in set(map(renamed, codes))}
        assert min(bounds.values()) == int(whole["at_least"])
    return bounds


def replay(path):
    """A strategy's total."""
    strategy = load(path)
    total = 0
    for secret in itertools.product(strategy.rules.symbols, repeat=strategy.rules.pegs):
        node, total = strategy.root, total + 1
        while node.guess != secret:
            node, total = node.next[score(Code(secret), node.guess)], total + 1
    return total


def test_the_ledger_covers_every_part_and_the_strategy_reaches_its_total():
    total = replay(ROOT / "results/super.knuth")
    assert min(check_ledger(SUPER, LEDGER).values()) == total == int(LEDGER["", ""]["at_least"])
    assert f"totals {total}" in (ROOT / "docs/solver.md").read_text(encoding="utf-8")


def test_large_pieces_agree_with_what_the_prover_of_1_2_0_found():
    earlier = {
        "BBKKO": {"1,2": 10341, "1,0": 16829, "0,2": 22569, "1,1": 25327},
        "BBKOW": {"1,0": 10182, "0,3": 13651, "1,2": 15699},
    }
    for opening, totals in earlier.items():
        assert {it: int(LEDGER[f"{opening}={it}", ""]["at_least"]) for it in totals} == totals


def test_the_small_pieces_are_proved_again():
    small = [it for (_, guess), it in LEDGER.items() if int(it["codes"]) < 300 and not guess]
    assert len(small) > 5
    for line in small:
        with pytest.raises(NoStrategyError):
            solve(SUPER, "optimal", after=[line["rows"]], below=int(line["at_least"]), memory=64)
        if line["best"]:
            found = solve(SUPER, "optimal", after=[line["rows"]], opening=line["best"], memory=64)
            assert (found.total, found.worst) == (int(line["at_least"]), int(line["worst"]))


def test_the_script_proves_a_small_game_resumes_and_a_gap_is_noticed(monkeypatch):
    def prove():
        Path("coach").mkdir(exist_ok=True)
        options = "--commit x --rules 4x6 --folder . --coach coach --split 250 --memory 16"
        monkeypatch.setattr(sys, "argv", ["prove.py", *options.split()])
        runpy.run_path(str(ROOT / "scripts/prove.py"), run_name="__main__")
        return read(path)

    rules, path = Rules.preset("4x6"), Path("4x6.csv")
    prove()
    kept = path.read_text().splitlines(keepends=True)[:40]
    path.write_text("".join(kept))
    ledger = prove()
    assert path.read_text().startswith("".join(kept))
    assert max(Counter(path.read_text().splitlines()).values()) == 1
    assert min(check_ledger(rules, ledger).values()) == replay("4x6.knuth") == 5625
    for gap in (next(key for key in ledger if key[1]), next(iter(ledger))):
        with pytest.raises(AssertionError):
            check_ledger(rules, {key: line for key, line in ledger.items() if key != gap})


def test_the_coach_has_the_ledgers_answers_in_any_colors_and_order():
    solved = {rows: it for (rows, guess), it in LEDGER.items() if it["best"] and not guess}
    with (ROOT / "src/mastermind/coach/super.csv").open(newline="") as file:
        shipped = list(csv.reader(file))
    assert shipped == [
        [rows, it["at_least"], it["best"], it["worst"]] for rows, it in solved.items()
    ]
    chance = random.Random(0)
    for rows, line in solved.items():
        colors, places = chance.sample(SUPER.symbols, 8), chance.sample(range(5), 5)
        guess, _, feedback = rows.partition("=")
        played = guess and Code(colors[SUPER.parse(guess)[at]] for at in places)
        moved = [f"{played}={feedback}"] if rows else []
        best = Position(SUPER, parse_rows(SUPER, moved), Deadline()).best(seconds=0)
        assert (best.method, best.value.guesses) == ("exact", int(line["at_least"]))
        if 20 < int(line["codes"]) < 300:
            again = solve(SUPER, "optimal", after=moved, opening=best.guess, memory=64)
            assert again.total == best.value.guesses
    assert find_par(SUPER) == (int(solved[""]["at_least"]) / 32768, True)
    assert coach.hint(SUPER, ["RGRYY=1,1"]).method == "exact"


@pytest.mark.parametrize(("opening", "total"), [("PYGYR", 178292), ("RGYGR", 178307)])
def test_an_opening_whose_parts_are_all_solved_is_graded_exactly(opening, total):
    trial = coach.hint(SUPER, trying=opening, seconds=0).trial
    assert (trial.method, trial.loss) == ("exact", (total - 178292) / 32768)


def test_the_coach_claims_no_proof_that_the_ledger_lacks():
    assert coach.hint(SUPER, trying="RGBYP", seconds=0).trial.method == "heuristic"
    assert coach.hint(SUPER, ["RGBYP=0,2"], seconds=0).method == "heuristic"
    assert coach.hint(replace(SUPER, attempts=7), seconds=0).method == "heuristic"
    assert coach.hint(replace(SUPER, hard=True), seconds=0).method == "heuristic"


def test_only_the_mirror_images_of_a_best_second_guess_share_its_proof():
    opening, best = SUPER.parse("BBKOW"), SUPER.parse(LEDGER["BBKOW=0,2", ""]["best"])
    position = Position(SUPER, parse_rows(SUPER, ["BBKOW=0,2"]), Deadline())
    guesses = {Code(it) for it in itertools.permutations(best)}
    alike = {it for it in guesses if kind(opening, it) == kind(opening, best)}
    assert 1 < len(alike) < len(guesses)
    assert {it for it in guesses if position.value(it, 0)} == alike


@pytest.mark.parametrize(
    ("guess", "said"),
    [("BYKRR", "is proved best, and yours may be as good."), ("BBBBB", "(heuristic). Best was")],
)
def test_an_estimated_grade_still_names_the_proved_best(guess, said):
    assert said in str(coach.hint(SUPER, ["BBKOW=1,1"], trying=guess, seconds=0).trial)


def test_a_ranking_has_what_is_proved_and_estimates_on_the_same_scale():
    ranked = coach.hint(SUPER, top=4, seconds=0).ranked
    assert [it.expected * 32768 for it in ranked if it.method == "exact"] == [178292, 178307]
    assert [it.expected for it in ranked] == sorted(it.expected for it in ranked)
    best, *others = coach.hint(SUPER, ["GYRPY=0,2"], top=3, seconds=0).ranked
    assert [it.method for it in (best, *others)] == ["exact", "heuristic", "heuristic"]
    assert all(0 <= it.expected - best.expected < 0.03 for it in others)
