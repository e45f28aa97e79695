"""The `bingohall` command on a PC whose clock is out by CLOCK_OUT_BY_DAYS.

SIGUSR1 makes its clock jump a further two days.
"""

import os
import signal
from datetime import UTC, datetime, timedelta

import time_machine

from bingohall.cli import main

if __name__ == "__main__":
    shown = datetime.now(UTC) + timedelta(days=int(os.environ["CLOCK_OUT_BY_DAYS"]))
    with time_machine.travel(shown) as traveller:
        signal.signal(signal.SIGUSR1, lambda *_: traveller.shift(timedelta(days=2)))
        main()
