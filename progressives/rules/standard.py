"""These are the Ontario guide's progressives. A hall can start a pot of its own from one."""

from progressives.rules.plan import PotPlan

POTS = [
    PotPlan(
        code="loonie",
        name="Loonie",
        growth="share",
        product="loonie-pot-ticket",
        share_bp=65_00,
        minimum_cents=100_00,
        cap_cents=5_000_00,
        at_cap="must_go",
        won_by="lucky_number",
    ),
    PotPlan(
        code="letter-x",
        name="Letter X",
        growth="step",
        step_cents=50_00,
        start_cents=50_00,
        cap_cents=1_000_00,
        base_count=8,
        count_moves="each_day_after_cap",
    ),
    PotPlan(
        code="players-progressive",
        name="Player's Progressive",
        growth="share",
        product="players-progressive",
        share_bp=33_33,
        cap_cents=5_000_00,
        at_cap="seed",
        count_moves="each_day_after_cap",
        after_win="carry_on",
    ),
    PotPlan(
        code="bonanza",
        name="Bonanza",
        growth="share",
        product="bonanza",
        share_bp=10_00,
        after_win="seed_next",
    ),
    PotPlan(
        code="super-jackpot",
        name="Super Jackpot",
        session_types=("matinee", "evening", "late-night"),
        start_cents=2_000_00,
        count_moves="each_session",
        after_win="pot_only",
    ),
    PotPlan(
        code="budget-super-jackpot",
        name="Budget Super Jackpot",
        session_types=("budget",),
        start_cents=1_000_00,
        count_moves="each_session",
        after_win="pot_only",
    ),
]
