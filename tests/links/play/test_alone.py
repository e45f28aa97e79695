"""The host's corrections, in a hall that had 1, 2 and 3 from it, and then drew 11 and 12."""

import pytest

from games.rules.record import replay
from links.play.messages import Correction, Report, entry_of
from links.play.rules.alone import corrections_to_take
from tests.links.play.test_any_order import OPENED


def fix(action, ball, other=None, after_close=True):
    return Correction(action=action, ball=ball, other=other, after_close=after_close)


@pytest.mark.parametrize(
    ("hosts", "own", "record"),
    [
        ([fix("remove", 2)], [], [1, 3, 11, 12]),
        ([fix("insert", 12, 2)], [], [1, 12, 2, 3, 11]),
        ([fix("replace", 2, 9), 6, fix("replace", 9, 11)], [], [1, 11, 3, 12]),
        ([11, fix("remove", 11), fix("insert", 9, 5)], [], [1, 2, 3, 11, 12]),
        ([fix("insert", 9, 4)], [], [1, 2, 3, 11, 12]),
        ([fix("insert", 11, 4, after_close=False)], [], [1, 2, 3, 11, 12]),
        ([fix("insert", 9, 4, after_close=False)], [], [1, 2, 3, 9, 11, 12]),
        ([fix("remove", 2)], [fix("remove", 2), 2], [1, 3, 11, 12, 2]),
    ],
)
def test_it_mends_only_the_balls_that_it_played_from_and_only_once(hosts, own, record):
    notice, report = OPENED.but(log=(1, 2, 3, 4, 5, *hosts)), Report(log=(1, 2, 3))
    log = (1, 2, 3, 11, 12, *own)
    lines, heeded = corrections_to_take(notice, report, log)
    assert replay(map(entry_of, log + lines)) == record
    assert corrections_to_take(notice, report.but(corrected_to=heeded), log + lines) == ((), heeded)
