"""Play a hall that holds some of everything, and keep it. This runs in the hall's own process."""

import json
from datetime import date, datetime, timedelta
from pathlib import Path

import time_machine
from django.apps import apps

from accounting.bank.selectors.entries import bank_entries
from accounting.bank.services import add_lines, additions_of
from accounting.bank.shapes import NewBankLine
from benchmarks.halls.linking import LinkedNight
from core import clock
from core.inspection import find_faults
from demo.robots.cast import the_cast
from demo.robots.crew import Crew
from demo.samples import club
from demo.samples.load import load_sample
from demo.simulation import days
from demo.simulation.comparison import disagreements
from hall.backups.recovery_key import hall_key
from hall.backups.services.backups import back_up_to
from planning.services.setup_file import export_setup
from tests.releases.figures import link_figures, report_figures
from tests.releases.messages import Listener, protocol_now
from tests.releases.names import public_names

# The days are fixed, so that what is recorded does not depend on the day of the release.
TODAY = datetime.fromisoformat("2027-02-15T15:00Z")
DAYS_AGO = 25
FACES = 900
PLAYERS = 15
# A night in February signs January's month end.
NIGHTS = {
    "ontario": [(date(2027, 1, 31), "evening"), (date(2027, 2, 11), "late-night")],
    "alberta": [(date(2027, 2, 11), "evening")],
    "club": [(date(2027, 1, 28), club.NIGHT), (date(2027, 2, 11), club.NIGHT)],
}
LINKED_AS = {"ontario": "host", "alberta": "member"}
LINKED_AT = datetime.fromisoformat("2027-02-14T23:30Z")
# Each must have a row, or no later release would be tested on it.
MUST_BE_HELD = {
    "ontario": ["links.LinkedGame", "accounting.SignedMonth", "accounting.Voucher"],
    "alberta": ["links.LinkedGame"],
    "club": ["tickets.RaffleSale", "tickets.Deal", "sales.StockEntry", "accounting.BankMatch"],
}


def _write(file, content):
    file.write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")


def _play_the_nights(sample):
    with clock.fixed_at(TODAY - timedelta(days=DAYS_AGO + 1)):
        load_sample(actor=None, sample=sample, practice=True, faces=FACES, seed=1)
    scheduled = days.prepare(days=DAYS_AGO, seed=1, sample=sample)
    chosen = [s for s in scheduled if (s.business_date, s.session_type.code) in NIGHTS[sample]]
    assert len(chosen) == len(NIGHTS[sample]), "The sample's schedule has changed."
    faults = list(disagreements(days.play(chosen, seed=1, players=PLAYERS)))
    assert not faults, faults


def _read_the_banks_statement():
    """It has all that the books have, and a charge that they lack."""
    charge = NewBankLine(day=TODAY.date(), description="Fee", cheque_number=None, amount_cents=-450)
    booked = [each.model_dump(include=set(NewBankLine.model_fields)) for each in bank_entries()]
    lines = [*map(NewBankLine.model_validate, booked), charge]
    add_lines(actor=None, additions=additions_of(lines))


def _play_a_linked_game(side):
    """Return the messages that it took."""
    listener, crew = Listener(), Crew(the_cast(1), PLAYERS)
    night = LinkedNight(crew, LINKED_AT, listener.listen)
    session = night.play_and_settle(side).game.session
    with clock.fixed_at(night.now):
        crew.paymaster.pay_queue(session)
        crew.manager.close(session, "Only the linked game was wanted.")
    return listener.recording()


def record(sample, folder):
    folder = Path(folder)
    with time_machine.travel(TODAY, tick=False):
        _play_the_nights(sample)
        if side := LINKED_AS.get(sample):
            _write(folder / f"{sample}-messages.json", _play_a_linked_game(side))
        _read_the_banks_statement()
        empty = [name for name in MUST_BE_HELD[sample] if not apps.get_model(name).objects.exists()]
        assert not empty, empty
        assert not (faults := find_faults()), faults
        back_up_to(folder / f"{sample}-backup.zip")
        (folder / f"{sample}-key.txt").write_text(hall_key().printed + "\n", encoding="utf-8")
        (folder / f"{sample}-set-up.json").write_bytes(export_setup())
        _write(folder / f"{sample}-figures.json", report_figures() | link_figures())
    if sample == "ontario":
        _write(folder / "names.json", public_names())
        _write(folder / "protocol.json", protocol_now())
