"""These are a practice hall's extra policies and rules. The U.S. rate is only an example."""

from hall.policies.shapes import PolicyPlan

DOOR_PRIZES = PolicyPlan(
    key="clause-2-1-1-o",
    title="Door prizes and promotions",
    text="We draw for $25 at every event. Bring the receipt up before the next game starts.",
)
FREE_CARDS = PolicyPlan(
    key="clause-2-1-1-s",
    title="Free cards",
    text="On your birthday, your first regular book is on us.",
)

POLICIES = {"ontario": [], "alberta": [DOOR_PRIZES, FREE_CARDS]}
PRACTICE_RULES: dict[str, dict[str, object]] = {
    "ontario": {},
    "alberta": {"us_rate_cents": 135_00, "us_bank_rate_cents": 135_60},
}
