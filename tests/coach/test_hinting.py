import math
import random

import pytest
from helpers import Unpruned, all_secrets, fitting, oracle_score, parts_of, random_rows

from mastermind import Code, Color, Feedback, Row, Rules
from mastermind.coach import hint, limits
from mastermind.coach.advice import describe_remaining
from mastermind.coach.clashes import find_clash, name_place
from mastermind.coach.hinting import quick_optimum
from mastermind.coach.position import Position
from mastermind.core.numbering import secret_at
from mastermind.solver.sampling import search_for_candidates

SMALL = [Rules(3, 5, 0, "always"), Rules(4, 5), Rules(3, 5, 0, "guesses")]


def rows_for(rules, chance, count):
    secret, *guesses = (
        secret_at(rules, chance.randrange(rules.secret_count)) for _ in range(count + 1)
    )
    return [Row(guess, Feedback(*oracle_score(secret, guess))) for guess in guesses]


@pytest.mark.parametrize("rules", SMALL, ids=str)
def test_an_exact_hint_is_the_best_move(rules):
    chance, oracle = random.Random(1), Unpruned(rules)
    for _ in range(15):
        rows, candidates = random_rows(rules, chance, 18)
        answer = hint(rules, rows)
        assert (answer.remaining, answer.method) == (len(candidates), "exact")
        assert oracle.total_after(answer.guess, candidates) == oracle.total(candidates)
        assert answer.largest_part == max(map(len, parts_of(answer.guess, candidates).values()))
        assert answer.can_win == (answer.guess in candidates)
        assert list(answer.candidates) == (candidates if len(candidates) <= 12 else [])


def test_facts_are_true_of_every_candidate():
    chance, kinds = random.Random(2), set()
    for _ in range(30):
        rows, candidates = random_rows(Rules(), chance, 40)
        for fact in hint(Rules(), rows).facts:
            colors = [color for color in Color if color.name in fact]
            places = [place for place in range(4) if name_place(place) in fact.lower()] or range(4)
            kinds.add((len(places), " not " in fact))
            holds = {color in [code[p] for p in places] for code in candidates for color in colors}
            assert holds == {" not " not in fact}, fact
    assert len(kinds) == 4


def test_a_clash_is_never_claimed_falsely_nor_missed_in_a_whole_guess():
    chance, rules = random.Random(3), Rules(3, 4, 0, "always")
    for _ in range(40):
        rows, candidates = random_rows(rules, chance, 12)
        for code in all_secrets(rules):
            assert (find_clash(code, rows) is None) == (code in candidates)
        for code in candidates:
            assert find_clash([chance.choice([peg, None]) for peg in code], rows) is None


@pytest.mark.parametrize("rules", SMALL, ids=str)
def test_suspects_are_the_rows_whose_removal_helps(rules):
    chance, counts = random.Random(4), set()
    for _ in range(25):
        rows = rows_for(rules, chance, 4) + rows_for(rules, chance, chance.choice([1, 3]))
        if not fitting(rules, rows):
            others = [
                fitting(rules, rows[:index] + rows[index + 1 :]) for index in range(len(rows))
            ]
            expected = {
                index + 1: sorted({oracle_score(code, rows[index].guess) for code in codes})
                for index, codes in enumerate(others)
                if codes
            }
            answer = hint(rules, rows)
            assert (answer.remaining, answer.guess) == (0, None)
            assert {each.row: list(each.could_be) for each in answer.suspects} == expected
            counts.add(bool(expected))
    assert counts == {False, True}


@pytest.mark.parametrize("rules", [*SMALL, Rules(6, 3, 0, "always"), Rules(5, 5)], ids=str)
def test_the_search_without_a_list_finds_just_the_candidates(rules):
    chance = random.Random(5)
    for _ in range(20):
        rows = rows_for(rules, chance, 2) + rows_for(rules, chance, chance.randrange(2))
        found = search_for_candidates(rules, rows, math.inf)
        assert (list(map(tuple, found.codes.tolist())), found.precision) == (
            fitting(rules, rows),
            "exact",
        )


@pytest.mark.parametrize(
    ("rules", "count"),
    [
        (Rules(9, 9, 0, "always"), 0),
        (Rules(9, 9, 0, "always"), 2),
        (Rules(16, 12, 0, "always"), 6),
        (Rules(12, 12), 5),
    ],
    ids=str,
)
def test_rules_too_large_to_list_get_an_estimate_that_fits(rules, count):
    rows = rows_for(rules, random.Random(6), count)
    answer = hint(rules, rows)
    assert (answer.method, answer.remaining > 0) == ("estimate", True)
    assert (answer.precision == "exact") == (count == 0)
    assert all(
        oracle_score(rules.parse_secret(answer.guess), guess) == feedback
        for guess, feedback in rows
    )


def test_finding_none_in_time_is_not_nothing_fits(monkeypatch):
    monkeypatch.setattr(limits, "SAMPLING_FOR_HINT", 0)
    rules = Rules(16, 12, 0, "always")
    answer = hint(rules, rows_for(rules, random.Random(7), 24))
    assert (answer.remaining, answer.guess, answer.suspects) == (None, None, ())
    assert "in time" in describe_remaining(answer)


def test_a_contradiction_is_proved_without_a_list():
    answer = hint(Rules(9, 9, 0, "always"), ["BBBBBBBBB=5,0", "KKKKKKKKK=5,0", "OOOOOOOOO=0,0"])
    assert (answer.remaining, [suspect.row for suspect in answer.suspects]) == (0, [1, 2])


@pytest.mark.parametrize(("preset", "method"), [("standard", "heuristic"), ("super", "estimate")])
def test_before_the_search_is_compiled_the_method_says_so(preset, method):
    rules = Rules.preset(preset)
    position = Position(rules, [Row(Code("BKOWY"[: rules.pegs]), Feedback(0, 2))], None, 0)
    choice = position.best(1)
    assert choice.method == method
    assert position.sizes(choice.guess).max() < position.count / 3


def test_a_position_that_is_too_hard_to_prove_is_not_called_exact(monkeypatch):
    # No machine can prove this one in time, so the limit ends a search that is under way.
    monkeypatch.setattr(limits, "PROVING_HINT", 0.1)
    assert hint(Rules.preset("super"), ["BBKOW=0,2"]).method == "heuristic"


def test_a_small_game_is_proved_however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(limits, "PROVING_HINT", 0)
    monkeypatch.setattr(limits, "PROVING_OPTIMUM", 0)
    assert hint(Rules.preset("classic")).method == "exact"
    assert quick_optimum(Rules.preset("classic")) == 5625
    assert hint(Rules.preset("bulls"), ["0123=0,2"]).method == "heuristic"
    assert quick_optimum(Rules.preset("bulls")) is None
