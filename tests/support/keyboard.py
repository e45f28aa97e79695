"""A hand and a scanner at a browser's keyboard. The page tells them apart by their speed."""

import time
from contextlib import contextmanager
from weakref import WeakSet

A_FINGER_SECONDS = 0.06
# The scan reader's two timers, one after the other, have run out when this has.
READER_AT_REST = "new Promise((done) => setTimeout(() => setTimeout(done, 250), 150))"

_with_a_false_clock = WeakSet()


def at_a_hands_pace(strokes):
    """Yield each stroke, with a pause before every third character in a row."""
    rolled = 0
    for stroke in strokes:
        rolled = rolled + 1 if stroke.isascii() and stroke.isprintable() else 0
        if rolled == 3:
            time.sleep(A_FINGER_SECONDS)
            rolled = 1
        yield stroke


def type_by_hand(page, text):
    for stroke in at_a_hands_pace(text):
        page.keyboard.type(stroke)


@contextmanager
def stopped_clock(page):
    """The page's time moves only by `page.clock.run_for`, however busy this machine is."""
    page.wait_for_load_state()
    if page.context not in _with_a_false_clock:
        # A false clock counts from 0 and cannot cancel a real timer, so no key may straddle it.
        page.evaluate(READER_AT_REST)
        _with_a_false_clock.add(page.context)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3)
    yield
    page.clock.resume()


def press_evenly(page, keys, gap_ms):
    with stopped_clock(page):
        for key in keys:
            page.clock.run_for(gap_ms)
            page.keyboard.press(key)


def scan(page, code, ending=("Enter",), *, gap_ms=8, caps_lock=False):
    """Capitals are sent with Shift, so Caps Lock turns them into small letters."""
    keys = [
        f"Shift+{each.lower() if caps_lock else each}" if each.isupper() else each for each in code
    ]
    press_evenly(page, [*keys, *ending], gap_ms)
