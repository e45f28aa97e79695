"""What a province lays down. Services ask this object, never for a province by name."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from hall.provinces.clauses import ALBERTA_CLAUSES, Clause
from hall.staff.roles import CHAIRPERSON, MANAGER, Role


@dataclass(frozen=True)
class Jurisdiction:
    code: str
    name: str
    asks_before_close: int
    verifies_after_close: bool
    pause_before_close_seconds: int
    face_display_seconds: int
    allows_software_draw: bool
    needs_equipment_check: bool
    needs_proof_of_purchase: bool
    large_prize_hold: Literal["fro", "signature"]
    pot_winners_sign: bool
    signers_choose_payment: bool  # What a winner signs for never goes to their account unasked.
    rules_on_disputes: Role
    cashes_out_daily: bool  # No player's balance is carried into the next day.
    # Where this is set, a manual call-back is only for when the verifier cannot be used.
    call_back_official_over_cents: int | None
    announces_game_type: bool  # And the close of each series.
    needs_pot_approval: bool
    required_clauses: tuple[Clause, ...]
    # How far the posted rate for U.S. cash may be from the bank's.
    us_rate_within_bp: int | None
    # House rules that start differently here, and those that a hall may not change.
    defaults: Mapping[str, object]
    fixed: Mapping[str, object]


ONTARIO = Jurisdiction(
    code="ontario",
    name="Ontario",
    asks_before_close=3,
    verifies_after_close=False,
    pause_before_close_seconds=0,
    face_display_seconds=0,
    allows_software_draw=True,
    needs_equipment_check=False,
    needs_proof_of_purchase=False,
    large_prize_hold="fro",
    pot_winners_sign=False,
    signers_choose_payment=False,
    rules_on_disputes=MANAGER,
    cashes_out_daily=False,
    call_back_official_over_cents=None,
    announces_game_type=False,
    needs_pot_approval=False,
    required_clauses=(),
    us_rate_within_bp=None,
    defaults={},
    fixed={},
)

ALBERTA = Jurisdiction(
    code="alberta",
    name="Alberta",
    asks_before_close=2,
    verifies_after_close=True,
    pause_before_close_seconds=4,
    face_display_seconds=3,
    allows_software_draw=False,
    needs_equipment_check=True,
    needs_proof_of_purchase=True,
    large_prize_hold="signature",
    pot_winners_sign=True,
    signers_choose_payment=True,
    rules_on_disputes=CHAIRPERSON,
    cashes_out_daily=True,
    call_back_official_over_cents=500_00,
    announces_game_type=True,
    needs_pot_approval=True,
    required_clauses=ALBERTA_CLAUSES,
    us_rate_within_bp=1_00,
    defaults={"wilds": False, "attendance_reading": True, "minimum_counts": "regular_books"},
    fixed={"software_draw": False, "hold_from_cents": 500_00, "hold_shared_prizes": True},
)

JURISDICTIONS = {each.code: each for each in (ONTARIO, ALBERTA)}
