"""A strategy as the search holds it: for each secret, the line of guesses that ends in it."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from mastermind.core.rules import Rules
from mastermind.core.scoring import score
from mastermind.solver.codes import all_guesses, to_code
from mastermind.solver.solution import Solution
from mastermind.solver.strategy import Node, Strategy

Lines = list[list[int]]
END = -1


def to_array(lines: Sequence[Sequence[int]]) -> NDArray[np.int32]:
    """Lines as rows of one length, padded with `END`."""
    longest = max(map(len, lines))
    return np.array([[*line, *[END] * (longest - len(line))] for line in lines], np.int32)


def to_solution(rules: Rules, lines: NDArray[np.int32], *, optimal: bool = False) -> Solution:
    """The solution that plays these padded lines."""
    counts = np.bincount((lines != END).sum(axis=1)).tolist()
    distribution = {guesses: secrets for guesses, secrets in enumerate(counts) if secrets}
    return Solution(distribution, partial(_to_strategy, rules, lines), optimal)


def _to_strategy(rules: Rules, lines: NDArray[np.int32]) -> Strategy:
    codes = [to_code(rules, pegs) for pegs in all_guesses(rules).tolist()]
    root = Node(codes[lines[0, 0]])
    for padded in lines:
        node, line = root, [codes[guess] for guess in padded.tolist() if guess != END]
        for guess in line[1:]:
            feedback = score(line[-1], node.guess)
            node = node.next.get(feedback) or node.next.setdefault(feedback, Node(guess))
    return Strategy(rules, root)
