"""An invented province, whose rules are neither Ontario's nor Alberta's."""

from hall.provinces.clauses import Clause
from hall.provinces.jurisdictions import Jurisdiction
from hall.staff.roles import MANAGER

NORTH_SHORE = Jurisdiction(
    code="north_shore",
    name="North Shore",
    time_zones={"America/Regina": "North Shore (Central)"},
    asks_before_close=1,
    verifies_after_close=False,
    pause_before_close_seconds=10,
    face_display_seconds=0,
    announces_game_type=False,
    allows_software_draw=False,
    needs_equipment_check=False,
    needs_sheet_without_video=False,
    needs_proof_of_purchase=False,
    call_back_official_over_cents=None,
    rules_on_disputes=MANAGER,
    large_prize_hold="signature",
    pot_winners_sign=False,
    signers_choose_payment=False,
    cashes_out_daily=False,
    us_rate_within_bp=None,
    files_event_reports=False,
    needs_pot_approval=False,
    required_clauses=(Clause("7 a", "Snow days", "When you close.", "We close at ___ below."),),
    defaults={"minimum_age": 21},
    fixed={"software_draw": False, "hold_from_cents": 20_00},
)
