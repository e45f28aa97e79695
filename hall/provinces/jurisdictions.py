"""This class holds what a province lays down. Other code asks it, and never names a province."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from hall.provinces.clauses import Clause
from hall.staff.roles import Role


@dataclass(frozen=True)
class Jurisdiction:
    """These are one province's rules. No field has a default, so a new province decides each."""

    code: str  # Halls and sessions store it, so it never changes. It has at most 20 characters.
    name: str
    # These are its time zones, each with the words that a manager sees. The usual one is first.
    time_zones: Mapping[str, str]

    # How a game is called and closed.
    asks_before_close: int
    verifies_after_close: bool
    pause_before_close_seconds: int
    face_display_seconds: int  # A verified face stays on the monitors for this long.
    announces_game_type: bool  # The caller also announces the close of each series.
    allows_software_draw: bool  # Turbo Challenge needs this too.
    needs_equipment_check: bool
    needs_sheet_without_video: bool  # A Ball Verification Sheet, once the camera's picture stops.
    needs_proof_of_purchase: bool
    # Where this is set, a manual call-back is only for when the verifier cannot be used.
    call_back_official_over_cents: int | None
    rules_on_disputes: Role

    # How money is paid out and kept.
    # A large prize waits for a Family Responsibility Office check, or for its winner to sign.
    large_prize_hold: Literal["fro", "signature"]
    pot_winners_sign: bool
    signers_choose_payment: bool  # What a winner signs for never goes to their account unasked.
    cashes_out_daily: bool  # No player's balance is carried into the next day.
    us_rate_within_bp: int | None  # The rate for U.S. cash may be this far from the bank's.
    files_event_reports: bool  # Its charities file Ontario's event and monthly reports.

    # What the set-up must have.
    needs_pot_approval: bool
    required_clauses: tuple[Clause, ...]
    defaults: Mapping[str, object]  # These house rules start differently here.
    fixed: Mapping[str, object]  # No hall may change these house rules.

    @property
    def usual_time_zone(self) -> str:
        return next(iter(self.time_zones))


# A page or a report takes one of these as `listed_in`. Where it answers no, the menu or the list of
# reports leaves the entry out, but its address still works.
ListedIn = Callable[[Jurisdiction], bool]


def every_province(_province: Jurisdiction) -> bool:
    return True
