import pytest

from mastermind.session.assist import read_response


@pytest.mark.parametrize(
    "text",
    [
        "1 2",
        "1,2",
        "12",
        "1 red, 2 whites",
        "White RED white",
        "rww",
        "1r2w",
        "1 exact; 2 misplaced",
    ],
)
def test_feedback_as_people_say_it(text):
    assert read_response(text) == (1, 2)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("none", (0, 0)),
        ("2 white", (0, 2)),
        ("1", None),
        ("0011", None),
        ("-1 2", None),
        ("red green", None),
    ],
)
def test_other_answers(text, expected):
    assert read_response(text) == expected
