from contextlib import closing
from datetime import date

import pytest

from mastermind import Code, Rules
from mastermind.session import wording
from mastermind.session.autosave import Autosave
from mastermind.session.request import Request
from mastermind.session.session import BehindError, Session
from mastermind.storage.record import read_records
from mastermind.storage.store import Store


@pytest.fixture
def start():
    with closing(Autosave()) as autosave:
        yield lambda **wishes: Session.start(Request(**wishes), autosave)


def finish(session, misses=0):
    secret = session.game.codemaker.secret_code
    for _ in range(misses):
        session.submit(secret[1:] + secret[:1])
    if not session.is_over:
        session.submit(secret)
    return session


def records():
    with closing(Store()) as store:
        return read_records(store)


def test_another_game_destroys_nothing(start):
    first = start(secret=Code("BKOW"))
    first.submit("yrgp")
    for wishes in [{"new": True}, {"rules": Rules()}, {"seed": 0}, {"daily": date(2027, 1, 1)}]:
        assert finish(start(**wishes)).game.attempt == 1
    resumed = start()
    assert resumed.is_resumed
    assert resumed.game.rows == first.game.rows


def test_an_id_resumes_a_game_that_was_set_aside(start):
    first, second = start(seed=1), start(seed=2)
    first.submit("bkow")
    second.submit("yrgp")
    assert start(game_id=first.saved.id).game.rows == first.game.rows
    assert start(game_id=first.saved.id, new=True).game.rows == ()


def test_the_daily_game_resumes_and_then_shows_its_result(start):
    day = date(2027, 1, 31)
    start(daily=day).submit("bkow")
    finish(start(daily=day))
    again = start(daily=day)
    assert (again.game.status, again.game.attempt) == ("won", 2)
    assert "daily game of 2027-01-31" in wording.share_text(again)


def test_usual_rules_apply_only_to_an_ordinary_game(start):
    usual = Rules(16, 12, 0, "always")
    assert start(usual_rules=usual).game.rules == usual
    for wishes in [{"secret": Code("BKOW")}, {"seed": 0}, {"daily": date.min}, {"adversary": True}]:
        assert start(usual_rules=usual, **wishes).game.rules == Rules()


def test_known_secrets_stay_out_of_the_record(start):
    finish(start(secret=Code("BKOW")))
    start(seed=1, reveal=True)
    finish(start())
    start(seed=2).submit("bkow")
    finish(start(seed=2))
    finish(start())
    assert records() == []
    honest = finish(start(seed=3))
    finish(start(game_id=honest.saved.id))
    assert [record.played for record in records()] == [1]


def test_the_record(start):
    for misses in (1, 3, 3, 10, 0):
        finish(start(new=True), misses)
    start(rules=Rules.preset("bulls")).give_up()
    standard, bulls = records()
    assert (standard.played, standard.won, standard.streak, standard.best_streak) == (5, 4, 1, 3)
    assert (standard.wins_by_attempts, standard.average) == ({1: 1, 2: 1, 4: 2}, 2.75)
    assert (bulls.played, bulls.won, bulls.average) == (1, 0, None)


def test_a_session_that_is_behind_catches_up(start):
    start(secret=Code("BKOW")).submit("yrgp")
    ahead, behind = start(), start()
    ahead.submit("kbow")
    with pytest.raises(BehindError):
        behind.submit("bkow")
    assert behind.game.rows == ahead.game.rows
    behind.submit("bkow")
    with pytest.raises(BehindError):
        ahead.give_up()
    assert ahead.game.status == "won"


def test_the_shared_result_spoils_nothing(start):
    session = start(secret=Code("BKOW"))
    session.submit("bory")
    session.submit("bkow")
    assert wording.share_text(session).splitlines() == [
        "Mastermind 2/10 (standard rules)",
        "●○··",
        "●●●●",
        f"mastermind play --id {session.saved.id}",
    ]
