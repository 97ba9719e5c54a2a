import random

import numpy as np
import pytest
from helpers import all_guesses, possible_feedback, small_rules

from mastermind import Rules, score
from mastermind.solver import codes
from mastermind.solver.kernels import partition
from mastermind.solver.kernels.jit import entry
from mastermind.solver.space import LANES, new_scratch, space_for

EXTREMES = [Rules(16, 2, 0, "always"), Rules(5, 12, 0, "always"), Rules(7, 10), Rules(1, 12)]
RULES = random.Random(1).sample(small_rules(70_000), 25) + EXTREMES


@entry
def total_block(space, block, members, scratch):
    partition.total_block(space, space.blocks[block], members, scratch)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_all_three_scorers_agree_with_the_core(rules):
    chance, space = random.Random(2), space_for(rules)
    count = len(space.codes)
    members = np.array(sorted(chance.sample(range(count), min(count, 300))), np.int32)
    block = chance.randrange(len(space.blocks))
    guesses = range(block * LANES, min(count, (block + 1) * LANES))
    members[0] = guesses[0]
    expected = [
        [
            codes.class_of(score(space.codes[m].tolist(), space.codes[g].tolist()), rules.pegs)
            for m in members
        ]
        for g in guesses
    ]
    assert codes.classes(space.codes[guesses], space.codes[members]).tolist() == expected

    scratch = new_scratch(space, np.zeros(1, np.uint8))
    total_block(space, block, members, scratch)
    sizes, starts = np.empty((2, space.classes), np.int32)
    out = np.empty_like(members)
    for lane, guess in enumerate(guesses):
        counts = np.bincount(expected[lane], minlength=space.classes).tolist()
        assert scratch.totals[: space.classes, lane].tolist() == counts
        partition.split_members(space, guess, members, sizes, starts, out)
        assert out.tolist() == members[np.argsort(expected[lane], kind="stable")].tolist()


@pytest.mark.parametrize("pegs", range(1, 17))
def test_each_feedback_has_a_class_of_its_own(pegs):
    feedbacks = possible_feedback(Rules(pegs, 12, 0, "always"))
    classes = [codes.class_of(feedback, pegs) for feedback in feedbacks]
    assert sorted(classes) == list(range(codes.class_count(pegs)))
    assert [codes.feedback_of(each, pegs) for each in classes] == feedbacks


@pytest.mark.parametrize("rules", small_rules(40), ids=str)
def test_codes_are_listed_in_order(rules):
    assert list(map(tuple, codes.all_guesses(rules).tolist())) == all_guesses(rules)
