"""In Ontario, bingos are verified at once, and a large prize waits for the FRO's check."""

from hall.provinces.jurisdictions import Jurisdiction
from hall.staff.roles import MANAGER

ONTARIO = Jurisdiction(
    code="ontario",
    name="Ontario",
    time_zones={
        "America/Toronto": "Ontario (Eastern)",
        "America/Winnipeg": "Northwestern Ontario (Central)",
        "America/Atikokan": "Atikokan (no clock changes)",
    },
    asks_before_close=3,
    verifies_after_close=False,
    pause_before_close_seconds=0,
    face_display_seconds=0,
    allows_software_draw=True,
    needs_equipment_check=False,
    needs_sheet_without_video=False,
    needs_proof_of_purchase=False,
    large_prize_hold="fro",
    pot_winners_sign=False,
    signers_choose_payment=False,
    rules_on_disputes=MANAGER,
    cashes_out_daily=False,
    call_back_official_over_cents=None,
    announces_game_type=False,
    files_event_reports=True,
    needs_pot_approval=False,
    required_clauses=(),
    us_rate_within_bp=None,
    defaults={},
    fixed={},
)
