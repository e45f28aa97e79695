"""In Alberta, bingos are verified after the close, and large prizes are signed for."""

from hall.provinces.clauses import Clause
from hall.provinces.jurisdictions import Jurisdiction
from hall.staff.roles import CHAIRPERSON

# These are the subjects that Alberta requires a hall to put in writing, in our own words.
CLAUSES = (
    Clause(
        "2.1.1 a", "Regular games, payouts and pay levels", chapters=("Programs", "Rules of play")
    ),
    Clause("2.1.1 b", "How each special is played", chapters=("Programs", "House rules")),
    Clause("2.1.1 c", "Paper or e-dauber, game by game", chapters=("Programs",)),
    Clause(
        "2.1.1 d",
        "Playing on an e-dauber",
        "How a unit is signed out, used and handed back, and what happens if it fails.",
        "Open an account at the till, and pair a unit with the code on your slip. Press Daub "
        "after each number, and press BINGO and shout when you win.\n"
        "If your unit fails, raise your hand and we will move your cards to a spare.",
    ),
    Clause("2.1.1 e", "Pre-calls, consolations and special events", chapters=("Rules of play",)),
    Clause("2.1.1 f", "Prices, colours and drop-in prices", chapters=("Prices", "Programs")),
    Clause("2.1.1 g", "Minimum payouts", chapters=("Rules of play",)),
    Clause("2.1.1 h", "Discounts and packages", chapters=("Prices",)),
    Clause(
        "2.1.1 i",
        "Playing part of an event",
        "How the event is divided, and how a player adds cards to an earlier receipt.",
        "A player who comes late can buy cards from ___ on. To add cards, bring your first "
        "receipt to the till, and keep both.",
    ),
    Clause(
        "2.1.1 j",
        "The linked game",
        "Its rules, or that you offer none.",
        "We offer no linked game.",
        linked=False,
    ),
    Clause("2.1.1 j", "Playing with other halls", chapters=("Linked games",), linked=True),
    Clause("2.1.1 k", "How partial-event sales count in payouts", chapters=("Rules of play",)),
    Clause(
        "2.1.1 l",
        "Valid bingos and shared prizes",
        "How a bingo is checked, also with the verifier down, and how merchandise is shared.",
        "The checker reads your face number to the caller, and the face is shown on the "
        "monitors. Its series number must be readable.\n"
        "If the verifier is down, your numbers are called back in front of a player from "
        "another table. For a prize over $500, or a pre-called game, the chairperson, "
        "paymaster or advisor checks the card too.\n"
        "Winners of a merchandise prize share its cash value.",
    ),
    Clause("2.1.1 m", "Two games on one number", chapters=("Rules of play", "House rules")),
    Clause("2.1.1 n", "Games won out of order", chapters=("Rules of play", "House rules")),
    Clause(
        "2.1.1 o",
        "Door prizes and promotions",
        "What you give away, when it is drawn, and how long a winner has to come forward.",
        "We draw for ___ at ___. The winner has ___ minutes to bring the receipt up.",
    ),
    Clause("2.1.1 p", "Lucky-number schemes", chapters=("Pots",)),
    Clause("2.1.1 q", "Progressives and their approval", chapters=("Pots", "Prices")),
    Clause(
        "2.1.1 r",
        "Free games",
        "When you play them and who may join, or that you offer none.",
        "We play no free games.",
    ),
    Clause(
        "2.1.1 s",
        "Free cards",
        "Who gets them and for which games, or that you give none.",
        "We give no free cards.",
    ),
    Clause(
        "3.1.1 a",
        "Opening and starting times",
        "When the doors and tills open, and when early birds and regular games begin.",
        "The doors open at ___ and the tills at ___. Early birds start at ___, and regular "
        "games at ___.",
    ),
    Clause(
        "3.1.1 b",
        "Age limits for workers",
        "The youngest that staff and volunteers may be. With e-daubers it is 18.",
        "Staff, concession workers and volunteers must be 18 or older.",
    ),
    Clause("3.1.1 c", "Minimum purchase", chapters=("Rules of play", "House rules")),
    Clause("3.1.1 d", "Minimum account deposit"),
    Clause("3.1.1 e", "U.S. cash", chapters=("Rules of play",)),
    Clause(
        "3.1.1 f",
        "Receipts and cards stay with their buyer",
        "That neither may be passed to another player.",
        "Your receipt and your cards are yours alone. They cannot be passed to another player.",
    ),
    Clause("3.1.1 g", "The attendance reading", chapters=("Rules of play",)),
    Clause("3.1.1 h", "Proof of purchase"),
    Clause(
        "3.1.1 i",
        "Playing more cards than were paid for",
        "What happens to the player, and to any prize.",
        "A card that is not on your receipt cannot win. A player found with such cards will ___.",
    ),
    Clause(
        "3.1.1 j",
        "Only this event's cards can win",
        "That a card must have been issued by this hall for this event.",
        "Only cards that this hall issued for this event can be played, or win a prize.",
    ),
    Clause(
        "3.1.1 k", "Games open to drop-in and partial-event players", chapters=("Rules of play",)
    ),
    Clause(
        "3.1.1 l",
        "Playing the wrong series or colour",
        "Whether such a bingo stands, and whether the card is replaced.",
        "A bingo on the wrong series or colour is not paid. Tell a checker at once, and we "
        "will ___.",
    ),
    Clause(
        "3.1.1 m",
        "Braille cards",
        "How a player gets them, what they cost, and how a bingo on one is checked.",
        "Ask at the till for Braille cards, which cost the same as paper. Give the checker "
        "the card's number, and it is verified like any other.",
    ),
    Clause(
        "3.1.1 n",
        "Exchanges and cancelled events",
        "When cards are exchanged, and what happens after a cancellation or a breakdown.",
        "Unmarked cards can be exchanged until ___. If an event is cancelled or cannot be "
        "finished, bring your cards and receipt, and we will refund what was not played.",
    ),
    Clause(
        "3.1.1 o",
        "Minding an absent player's cards",
        "Whether a worker or volunteer may, and for how long.",
        "Workers and volunteers do not play the cards of a player who has stepped out.",
    ),
    Clause(
        "3.1.1 p",
        "Cheating",
        "What the hall does when it finds a player cheating.",
        "A player found cheating loses the prize and must leave. We record it, and may bar "
        "them for ___.",
    ),
    Clause(
        "3.1.1 q",
        "One e-dauber each",
        "That a player uses one unit at a time, and where its instructions are posted.",
        "Each player may use one e-dauber at a time. Its instructions are posted at ___.",
    ),
    Clause("3.1.1 r", "Days of operation", chapters=("When we play",)),
    Clause("3.1.1 s", "Events each day", chapters=("When we play",)),
    Clause(
        "3.1.1 t",
        "Hours of each event",
        "When each one begins and ends.",
        "Each event starts at the time in this guide, and ends about ___ hours later.",
    ),
    Clause(
        "3.1.1 u",
        "Workers and volunteers who play",
        "When they may play in this hall, within the regulator's handbook.",
        "Workers and volunteers do not play at an event that they are working. At other "
        "events, ___.",
    ),
    Clause(
        "3.1.1 v",
        "Cashing out an account",
        "That a balance must be collected by the end of the day's last event.",
        "Cash out your account at the till before the day's last event ends.",
    ),
)

ALBERTA = Jurisdiction(
    code="alberta",
    name="Alberta",
    time_zones={"America/Edmonton": "Alberta"},
    asks_before_close=2,
    verifies_after_close=True,
    pause_before_close_seconds=4,
    face_display_seconds=3,
    allows_software_draw=False,
    needs_equipment_check=True,
    needs_sheet_without_video=True,
    needs_proof_of_purchase=True,
    large_prize_hold="signature",
    pot_winners_sign=True,
    signers_choose_payment=True,
    rules_on_disputes=CHAIRPERSON,
    cashes_out_daily=True,
    call_back_official_over_cents=500_00,
    announces_game_type=True,
    files_event_reports=False,
    needs_pot_approval=True,
    required_clauses=CLAUSES,
    us_rate_within_bp=1_00,
    defaults={"wilds": False, "attendance_reading": True, "minimum_counts": "regular_books"},
    fixed={"software_draw": False, "hold_from_cents": 500_00, "hold_shared_prizes": True},
)
