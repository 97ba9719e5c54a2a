"""Notes, practice on mistakes, stats, puzzles and the assistant's questions."""

import json
import time
from contextlib import closing
from datetime import date, timedelta

import pytest
from helpers import fitting, refusal, run, run_json

from mastermind import MastermindError, Rules
from mastermind.core.rules import PRESETS
from mastermind.session import Assist, NothingDueError, Puzzles, Sitting, Store, backlog
from mastermind.session.action import Action
from mastermind.storage.record import read_records
from mastermind.storage.training import save_par
from mastermind.wording import describe

DAY = 86_400


@pytest.fixture
def sitting():
    with Sitting(Store()) as sitting:
        yield sitting


def play(sitting, *guesses, **wishes):
    sitting.start(**wishes)
    for guess in (*guesses, sitting.game.codemaker.secret_code):
        sitting.guess(guess)


def test_notes_are_kept_with_the_game_and_filling_them_is_a_hint(sitting):
    sitting.start(secret="RGBY")
    sitting.mark("red", 2, "yes")
    sitting.guess("KOWP")
    sitting.mark("green pink", None, "no")
    with Sitting(Store()) as later:
        grid = later.start().to_dict()["notes"]
    assert (grid[5], grid[6], grid[7]) == (["", "", "yes", "", ""], ["no"] * 5, ["no"] * 5)
    assert sitting.mark("green", None, "").notes.grid[6] == [""] * 5
    sitting.fill_notes()
    state = sitting.fill_notes()
    assert "".join(line[0][0] for line in state.notes.grid) == "ynnnyyyn"
    assert (state.hints, sitting.clear_notes().notes.grid) == (1, [[""] * 5] * 8)
    for mark in ((8, 1, "no"), (0, 5, "no"), (0, 0, "no"), (0, 1, "maybe"), ("", 1, "no")):
        with pytest.raises(MastermindError):
            sitting.mark(*mark)


def test_a_missed_mistake_returns_at_once_and_a_passed_one_ever_later(sitting, monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    for _ in range(2):
        play(sitting, "KOWP", "KOWP", secret="RGBY")
    assert sitting.stats().to_dict() | {"puzzles": 0} == {
        **dict.fromkeys(("played", "won", "daily_streak", "puzzles"), 0),
        "records": [],
        "mistakes": {"nothing new": 2},
        "due": 1,
    }
    # Just after a miss the answer is fresh, so the count of days begins with the try after that.
    tries = [("BKOW", 0), ("YBGR", 1), ("YBGR", 1), ("RGBY", 3), ("BKOW", 0), ("YBGR", 1)]
    for guess, days in tries:
        state = sitting.practice()
        assert (len(state.rows), str(state.played), state.secret) == (1, "KOWP", None)
        assert sitting.guess(guess).returns_in == days * DAY
        # The grade has named the best guess, so a second try does not count.
        assert (sitting.guess("YBGR").returns_in, len(sitting.state.rows)) == (days * DAY, 1)
        if days:
            now[0] += days * DAY - 1
            with pytest.raises(NothingDueError):
                sitting.practice()
            now[0] += 1
    told = [sitting.practice(), sitting.hint(), sitting.hint(), sitting.hint()][-1]
    assert sitting.guess(told.hint.advice.guess).returns_in == 0
    with pytest.raises(NothingDueError):
        sitting.practice("classic")
    with pytest.raises(NothingDueError):
        Sitting(sitting.store.for_player("another")).practice()


def test_the_assistant_ranks_guesses_as_the_hint_does():
    assist = Assist("classic")
    ranking = assist.top().ranking
    totals = [round(each.expected * 1296) for each in ranking.ranked]
    assert totals == [5625, 5673, 5702, 5791, 6318]
    assert str(ranking.choices["minimax"]) == "BBKK"
    assert "The minimax strategy (Knuth's) would play BBKK." in str(ranking)
    assert assist.add("BBKK=1,0").ranking is None


def test_stats_has_accuracy_par_and_streaks(sitting, monkeypatch):
    accuracies = []
    for back in (4, 2, 1):
        sitting.start("classic", daily=date.today() - timedelta(back))
        if back == 2:
            sitting.hint()
        sitting.guess(sitting.game.codemaker.secret_code)
        accuracies.append(sitting.coach.review(sitting.state.rules, sitting.state.rows).accuracy)
    figures = sitting.stats().to_dict()
    (record,) = figures["records"]
    assert (record["daily_streak"], record["streak"], record["unhinted_streak"]) == (2, 3, 1)
    assert (record["par"], record["accuracy"]) == (5625 / 1296, sum(accuracies) / 3)
    assert [each["accuracy"] for each in record["trend"]] == accuracies
    monkeypatch.setattr(sitting.coach, "ask", None)
    assert sitting.stats().to_dict() == figures
    monkeypatch.undo()
    sitting.start("classic", daily=True)
    sitting.give_up()
    assert sitting.stats().records[0].daily_streak == 0


def test_a_puzzle_s_hints_lead_to_its_solution_and_it_is_counted(sitting):
    puzzles = Puzzles(seed=1, level="easy", store=sitting.store)
    (solution,) = fitting(Rules(), puzzles.state.rows)
    pointer = json.loads(json.dumps(puzzles.hint().to_dict()))
    assert (pointer["steps"], pointer["look_at"]["conclusions"]) == ([], [])
    while puzzles.state.hints < puzzles.hint().hints:
        pass
    grid = puzzles.state.notes.grid
    assert [grid[peg][place] for place, peg in enumerate(solution, start=1)] == ["yes"] * 4
    assert (puzzles.state.solution, puzzles.answer(solution).phase) == (None, "solved")
    puzzles.next()
    assert puzzles.give_up().steps
    assert sitting.stats().puzzles == {"easy": (2, 1, 1)}


def test_the_assistant_nudges_without_giving_the_guess_away():
    assist = Assist("digits", nudging=True)
    assist.add("0011=0,0")
    assert (assist.advise().guess, assist.hint().guess, assist.hint().guess) == (None,) * 3
    assert str(assist.state.hint.fact).endswith("0 and 1 are not in the code.")
    assert assist.hint().guess == assist.state.advice.guess
    assert assist.why().trial.verdict == "best move"
    assert list(assist.candidates().candidates) == fitting(assist.state.rules, assist.state.rows)
    assert assist.review("0234").review.misscored[0].true == (1, 0)


def test_the_commands():
    assert run("puzzle", "--mistakes").returncode == 1
    typed = "kowp\nnote no black\nnote maybe\nnotes fill\nkowp\nrgby\n"
    game = run("--secret", "rgby", typed=typed)
    assert "RED         yes   .   .   .   ." in game.stdout
    assert "Write note no BLUE" in game.stderr
    assert run_json("puzzle", "--mistakes")["mistake"] == "nothing new"
    assert "comes back in 1 day" in run("puzzle", "--mistakes", typed="hint\nybgr\n").stdout
    assert "1 guess could tell you nothing new" in run("stats").stdout
    helped = run("assist", "--nudge", typed="bkow=0,0\nhint\nwhy\nlist\nsecret bygr\n").stdout
    assert "Try " not in helped
    assert all(text in helped for text in ("got no matches", "PGRY", "Row 1 was scored wrongly"))
    assert "easy, medium or hard" in refusal("puzzle", "--level", "x")
    with closing(Store()) as store:
        assert store.latest().hints == 1


def test_crossing_a_symbol_out_only_covers_its_marks(sitting):
    sitting.mark("red", 2, "yes"), sitting.mark("red", 1, "no")
    assert sitting.mark("red", None, "no").notes.grid[5] == ["no"] * 5
    assert sitting.mark("red", None, "yes").notes.grid[5] == ["yes", "no", "yes", "", ""]


@pytest.mark.parametrize("verb", ["fill_notes", "clear_notes"])
def test_filling_or_clearing_can_be_undone_after_a_restart(sitting, verb):
    sitting.start(secret="RGBY"), sitting.guess("KOWP")
    before = sitting.mark("red", 2, "yes")
    for _ in range(2):
        assert getattr(sitting, verb)().notes != before.notes
    with Sitting(Store()) as later:
        for _ in range(2):
            later.act(Action("undo_notes", key=before.key))
            assert later.state.notes == before.notes


def second_hint(sitting):
    sitting.hint()
    return sitting.hint().hint


def test_the_second_hint_reaches_past_the_rows_with_no_key_pegs(sitting):
    sitting.start("classic", seed=5)
    for key in "bkowy":
        sitting.guess(key * 4)
    assert str(second_hint(sitting).fact).endswith("So RED is in the code exactly twice.")


def test_the_second_hint_says_nothing_that_the_notes_or_an_earlier_hint_did(sitting):
    sitting.start(secret="WBYO"), sitting.guess("BKOW"), sitting.guess("YRGB")
    hint = second_hint(sitting)
    assert str(hint.fact).endswith("So BLUE is in the code.")
    sitting.mark("blue", None, "yes"), sitting.mark("pink", None, "no")
    with Sitting(Store()) as later:
        assert later.activity and later.resume() and later.activity.wait_for_coach().hint == hint
    told = {hint.fact.conclusions[0], *sitting.state.notes.claims()}
    for _ in range(6):
        sitting.guess("BKOW")
        news = {claim for step in second_hint(sitting).working for claim in step.conclusions}
        assert not news & told
        told |= news
    assert "nothing new to show" in describe(sitting.state)


def test_accuracy_counts_only_the_player_s_own_moves(sitting):
    sitting.start(seed=1), sitting.guess("BKOW"), sitting.give_up()
    assert sitting.review().review.accuracy == 0.5
    sitting.start(seed=2), sitting.guess("BKOW"), sitting.guess("BKOW")
    for seed in (None, 3):
        while sitting.state.phase == "playing":
            sitting.guess([sitting.hint() for _ in range(3)][-1].hint.advice.guess)
        review = sitting.review().review
        assert review.scores == ([] if seed else [1, 0])
        sitting.start(seed=3)
    assert "every move came from a hint" in review.skill
    (record,) = sitting.stats().to_dict()["records"]
    assert [record[key] for key in ("played", "graded", "ungraded", "accuracy")] == [3, 2, 0, 0.5]


def test_missing_grades_are_owned_up_to_and_charted_in_their_places(sitting, monkeypatch):
    for seed in range(5):
        play(sitting, "BBKK", rules="classic", seed=seed)
    for _ in range(2):
        backlog.grade_for(0, sitting.store, sitting.coach)
    monkeypatch.setattr(backlog, "_MOMENT", 0)
    monkeypatch.setattr(backlog, "_SMALL_BACKLOG", 0)
    (record,) = sitting.stats().to_dict()["records"]
    assert ([each["first"] for each in record["trend"]], record["ungraded"]) == ([3, 4, 5], 2)
    with backlog.grading_meanwhile(sitting.store, sitting.coach):
        while read_records(sitting.store)[0].ungraded:
            time.sleep(0.01)
    monkeypatch.setattr(sitting.coach, "review", None)
    assert sitting.stats().records[0].ungraded == 0


def test_every_preset_has_a_par(sitting):
    for name in PRESETS:
        sitting.start(name), sitting.give_up()
    pars = {str(each.rules): (each.par, each.par_proved) for each in sitting.stats().records}
    assert all(par for par, _ in pars.values())
    assert pars["classic"] == (5625 / 1296, True)
    assert pars["super"] == (178292 / 8**5, True)


def test_a_par_that_is_too_slow_to_prove_is_a_little_above_the_optimum(sitting):
    sitting.start(Rules(5, 7, repeats="always")), sitting.give_up()
    (record,) = sitting.stats().records
    assert (85645 / 7**5 < record.par < 5.25, record.par_proved) == (True, False)


def test_an_estimated_par_says_so_and_gives_way_to_a_proof(sitting):
    for rules in Rules.preset("super"), Rules(5, 7):
        sitting.start(rules), sitting.give_up()
        save_par(sitting.store, rules, 5.75, is_proved=False)
    said = run("stats").stdout
    assert "Par is 5.44 attempts" in said and said.count("Par is about 5.75 attempts") == 1


def test_seeing_the_answer_is_no_miss_and_only_an_unaided_retry_is_a_pass(sitting, time_machine):
    play(sitting, "KOWP", "KOWP", secret="RGBY")
    sitting.practice()
    shown = describe(sitting.give_up())
    assert "neither a pass nor a miss" in shown
    assert "Wasted" not in shown
    assert "Only your first try counted" in describe(sitting.guess("YBGR"))
    sitting.back(), sitting.retry(2)
    assert (sitting.guess("KOWP").returns_in, sitting.stats().due) == (None, 1)
    assert (sitting.guess("YBGR").returns_in, sitting.stats().due) == (None, 1)
    assert "Try another guess" in describe((sitting.back(), sitting.retry(2))[1])
    assert sitting.guess("YBGR").returns_in is None
    time_machine.move_to(time.time() + DAY)
    sitting.back(), sitting.retry(2)
    assert (sitting.guess("YBGR").returns_in, sitting.stats().due) == (DAY, 0)
    sitting.back(), sitting.retry(2)
    assert sitting.guess("YBGR").returns_in is None
    with pytest.raises(NothingDueError, match="the next is due in 1 day"):
        sitting.practice()
