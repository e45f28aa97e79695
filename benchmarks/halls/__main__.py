"""Run `python -m benchmarks.halls STEP [NUMBER]`. Its last line is the benchmark's facts."""

import json
import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "bingohall.settings"
django.setup()

from benchmarks.halls import copying, founding, players  # noqa: E402
from core.database.migrating import migrate  # noqa: E402
from hall.details.models import Hall  # noqa: E402

step, *numbers = sys.argv[1:]
migrate()
if Hall.objects.exclude(name=founding.HALL_NAME).exists():
    sys.exit("This is not a benchmark's hall.")
match step:
    case "staff" | "staff-without-jobs":
        facts = founding.sign_staff_in()
        if step == "staff-without-jobs":
            founding.skip_tonights_jobs()
    case "play":
        facts = founding.play_a_session(players=int(numbers[0]))
    case "link":
        facts = founding.play_linked_games(players=int(numbers[0]))
    case "players":
        session_id, seated, late = map(int, numbers)
        facts = players.seat_players(session_id=session_id, players=seated, late=late)
    case _:
        facts = copying.fill_history(days=int(numbers[0]))
print(json.dumps(facts))
