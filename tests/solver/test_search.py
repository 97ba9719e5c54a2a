import functools
import math
import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest
from helpers import Unpruned, all_secrets, random_rows, small_rules

from mastermind import Rules
from mastermind.solver import NoStrategyError, SearchInterrupted, solve, verify
from mastermind.solver.engine import Engine, Goal
from mastermind.solver.measures import IMPOSSIBLE
from mastermind.solver.space import indexes_in

unpruned = functools.cache(Unpruned)


def always(pegs, colors):
    return Rules(pegs, colors, 0, "always")


@pytest.mark.parametrize("left", [math.inf, 2, 3, 4])
@pytest.mark.parametrize(
    "rules",
    [
        *(always(2, 8), always(3, 5), always(4, 4), always(5, 3), always(7, 2)),
        *(Rules(2, 9), Rules(3, 6), Rules(4, 5), Rules(5, 5)),
        *(Rules(2, 8, 0, "guesses"), Rules(3, 5, 0, "guesses"), Rules(4, 4, 0, "guesses")),
    ],
    ids=str,
)
def test_random_positions_match_an_unpruned_search(rules, left):
    chance, oracle = random.Random(f"{rules}"), unpruned(rules)
    for _ in range(6):
        rows, candidates = random_rows(rules, chance, 20)
        limit = 0 if left == math.inf else len(rows) + left
        engine = Engine(Goal(rules, max_guesses=limit), np.zeros(1, np.uint8))

        def indexes(codes, engine=engine):
            return indexes_in(engine.space, np.array(codes, np.uint8).reshape(-1, rules.pegs))

        history, members = indexes([row.guess for row in rows]), indexes(candidates)
        expected = min(oracle.total(candidates, left), IMPOSSIBLE)
        # A budget that is just too small must fail, and must not spoil what the memo says next.
        bound, _ = engine.solve(history, members, budget=min(expected, 1000) - 1)
        assert min(expected, 1000) - 1 <= bound <= expected
        assert engine.solve(history, members)[0] == expected
        guess = chance.choice(oracle.guesses)
        after = min(oracle.total_after(guess, candidates, left), IMPOSSIBLE)
        assert engine.solve(history, members, only=indexes([guess])[0])[0] == after


@pytest.mark.parametrize("rules", small_rules(36), ids=str)
def test_whole_games_match_an_unpruned_search_at_every_limit(rules):
    oracle, secrets = unpruned(rules), all_secrets(rules)
    best = solve(rules, "optimal")
    assert best.total == verify(best.strategy).total == oracle.total(secrets)
    for limit in range(1, best.worst + 1):
        if oracle.total(secrets, limit) == math.inf:
            with pytest.raises(NoStrategyError, match="exists"):
                solve(rules, "optimal", max_guesses=limit)
        else:
            tally = verify(solve(rules, "optimal", max_guesses=limit).strategy)
            assert (tally.total, tally.worst <= limit) == (oracle.total(secrets, limit), True)


@pytest.mark.parametrize(
    ("rules", "total"),
    [
        *((always(2, 3), 21), (always(3, 3), 73), (always(3, 6), 854), (always(4, 4), 905)),
        *((always(5, 3), 816), (always(4, 6), 5625), (always(4, 7), 11228)),
        *((Rules(4, 8), 7817), (Rules(4, 9), 14914), (Rules.preset("bulls"), 26274)),
    ],
    ids=str,
)
def test_published_optima(rules, total):
    solution = solve(rules, "optimal")
    assert (solution.total, verify(solution.strategy).total, solution.optimal) == (
        total,
        total,
        True,
    )


def test_classic_within_five_and_four():
    solution = solve(always(4, 6), "optimal", max_guesses=5)
    assert (solution.total, verify(solution.strategy).worst) == (5626, 5)
    with pytest.raises(NoStrategyError):
        solve(always(4, 6), "optimal", max_guesses=4)


def test_width_approaches_the_optimum_and_never_claims_it():
    solutions = [solve(always(4, 6), "optimal", width=width) for width in (1, 3, 10**6)]
    assert solutions[0].total > solutions[1].total >= solutions[2].total == 5625
    assert not any(solution.optimal for solution in solutions)
    assert all(verify(solution.strategy).total == solution.total for solution in solutions)
    with pytest.raises(NoStrategyError, match="may exist"):
        solve(always(4, 6), "optimal", width=2, max_guesses=4)


@pytest.mark.parametrize("width", [None, 3])
def test_threads_and_a_tiny_memo_do_not_change_the_tree(width):
    alone = solve(Rules(), "optimal", width=width, threads=1)
    assert solve(Rules(), "optimal", width=width, threads=4, memory=1).strategy == alone.strategy


def test_a_process_pool_can_take_the_threads_place():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert solve(always(4, 4), "optimal", executor=pool).total == 905


class Counting(ThreadPoolExecutor):
    def __init__(self, interrupt_at=None):
        super().__init__(1)
        self.count, self.interrupt_at = 0, interrupt_at

    def submit(self, *arguments):
        self.count += 1
        if self.count == self.interrupt_at:
            raise KeyboardInterrupt
        return super().submit(*arguments)


@pytest.mark.parametrize("is_damaged", [False, True])
def test_an_interrupted_search_gives_its_best_and_resumes(tmp_path, is_damaged):
    def search(executor):
        with executor:
            return solve(
                always(4, 6), "optimal", threads=1, executor=executor, checkpoints=tmp_path
            )

    expected = search(whole := Counting())
    with pytest.raises(SearchInterrupted) as interruption:
        search(Counting(interrupt_at=whole.count * 2 // 3))
    best = interruption.value.best
    assert (verify(best.strategy).total, best.optimal) == (best.total, False)
    (checkpoint,) = tmp_path.glob("*.json")
    if is_damaged:
        checkpoint.write_text(checkpoint.read_text().replace("7", "9"))
    assert search(rest := Counting()).strategy == expected.strategy
    assert rest.count == whole.count if is_damaged else rest.count < whole.count * 0.6
    assert not checkpoint.exists()
