import pytest

from core.errors import Refusal
from floor.camera.jpeg import MOST_BYTES, require_jpeg
from floor.camera.rules import MOST_A_SECOND, Intake, Picture, calls_behind, status_of
from games.rules.record import Entry
from tests.floor.camera.pictures import picture


def code_of(work, *arguments):
    with pytest.raises(Refusal) as refusal:
        work(*arguments)
    return refusal.value.code


def test_a_picture_is_live_for_a_second_and_missed_for_four_hours():
    statuses = [status_of(Picture(b"a", "one", 100), now) for now in (101, 101.1, 14_500, 14_501)]
    assert [status_of(None, 0), *statuses] == ["off", "live", "stopped", "stopped", "off"]


def test_one_sender_has_the_monitors_until_its_picture_stops():
    intake, shown = Intake(), Picture(b"a", "one", 0)
    assert code_of(intake.require_room, Picture(b"b", "two", 0.9), shown) == "camera_in_use"
    intake.require_room(Picture(b"b", "two", 1.1), shown)


def test_pictures_past_the_rate_are_refused_until_the_second_is_up():
    intake = Intake()
    for count in range(MOST_A_SECOND):
        intake.require_room(Picture(b"a", "one", count / 100), None)
    assert code_of(intake.require_room, Picture(b"a", "one", 0.99), None) == "too_fast"
    intake.require_room(Picture(b"a", "one", 1), None)


def test_two_frozen_senders_do_not_pass_for_one_that_moves():
    intake = Intake()
    sent = [(b"a", "one"), (b"b", "two")] * 2 + [(b"c", "one")]
    assert [intake.is_moving(Picture(*each, 0)) for each in sent] == [False] * 4 + [True]


def test_only_a_small_whole_jpeg_passes():
    whole = picture(9, side=800)
    require_jpeg(whole)
    for bad in (b"", b"<svg/>", picture(9, kind="PNG"), whole[:2], whole[:100], whole[:-900]):
        assert code_of(require_jpeg, bad) == "bad_input"
    for large in (picture(9, side=801), whole + bytes(MOST_BYTES)):
        assert code_of(require_jpeg, large) == "too_large"


def test_a_correction_leads_back_to_the_call_that_it_corrects():
    log = [
        (Entry("call", 7), 0),
        (Entry("call", 20), 1),
        (Entry("replace", 7, 8), 0),
        (Entry("call", 7), 3),
        (Entry("replace", 8, 9), 0),
        (Entry("remove", 7), 3),
        (Entry("insert", 7, 20), None),
        (Entry("replace", 7, 30), None),
    ]
    assert calls_behind(entry for entry, _ in log) == [place for _, place in log]
