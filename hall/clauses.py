"""What Alberta's rules of play require a hall to put in writing, in our own words."""

from typing import NamedTuple


class Clause(NamedTuple):
    """One with a `prompt` needs the hall's own wording. The guide prints the rest from set-up."""

    number: str
    title: str
    prompt: str = ""

    @property
    def key(self) -> str:
        """Of the policy that answers it."""
        return "clause-" + self.number.replace(".", "-").replace(" ", "-")


ALBERTA_CLAUSES = (
    Clause("2.1.1 a", "Regular games, payouts and pay levels"),
    Clause("2.1.1 b", "How each special is played"),
    Clause("2.1.1 c", "Paper or e-dauber, game by game"),
    Clause(
        "2.1.1 d",
        "Playing on an e-dauber",
        "How a unit is signed out, used and handed back, and what happens if it fails.",
    ),
    Clause("2.1.1 e", "Pre-calls, consolations and special events"),
    Clause("2.1.1 f", "Prices, colours and drop-in prices"),
    Clause("2.1.1 g", "Minimum payouts"),
    Clause("2.1.1 h", "Discounts and packages"),
    Clause(
        "2.1.1 i",
        "Playing part of an event",
        "How the event is divided, and how a player adds cards to an earlier receipt.",
    ),
    Clause("2.1.1 j", "The linked game", "Its rules, or that you offer none."),
    Clause("2.1.1 k", "How partial-event sales count in payouts"),
    Clause(
        "2.1.1 l",
        "Valid bingos and shared prizes",
        "How a bingo is checked, also with the verifier down, and how merchandise is shared.",
    ),
    Clause("2.1.1 m", "Two games on one number"),
    Clause("2.1.1 n", "Games won out of order"),
    Clause(
        "2.1.1 o",
        "Door prizes and promotions",
        "What you give away, when it is drawn, and how long a winner has to come forward.",
    ),
    Clause("2.1.1 p", "Lucky-number schemes"),
    Clause("2.1.1 q", "Progressives and their approval"),
    Clause("2.1.1 r", "Free games", "When you play them and who may join, or that you offer none."),
    Clause("2.1.1 s", "Free cards", "Who gets them and for which games, or that you give none."),
    Clause(
        "3.1.1 a",
        "Opening and starting times",
        "When the doors and tills open, and when early birds and regular games begin.",
    ),
    Clause(
        "3.1.1 b",
        "Age limits for workers",
        "The youngest that staff and volunteers may be. With e-daubers it is 18.",
    ),
    Clause("3.1.1 c", "Minimum purchase"),
    Clause(
        "3.1.1 d",
        "Minimum account deposit",
        "The least that an e-dauber player must deposit, or that there is none.",
    ),
    Clause("3.1.1 e", "U.S. cash"),
    Clause(
        "3.1.1 f",
        "Receipts and cards stay with their buyer",
        "That neither may be passed to another player.",
    ),
    Clause("3.1.1 g", "The attendance reading"),
    Clause("3.1.1 h", "Proof of purchase"),
    Clause(
        "3.1.1 i",
        "Playing more cards than were paid for",
        "What happens to the player, and to any prize.",
    ),
    Clause(
        "3.1.1 j",
        "Only this event's cards can win",
        "That a card must have been issued by this hall for this event.",
    ),
    Clause("3.1.1 k", "Games open to drop-in and partial-event players"),
    Clause(
        "3.1.1 l",
        "Playing the wrong series or colour",
        "Whether such a bingo stands, and whether the card is replaced.",
    ),
    Clause(
        "3.1.1 m",
        "Braille cards",
        "How a player gets them, what they cost, and how a bingo on one is checked.",
    ),
    Clause(
        "3.1.1 n",
        "Exchanges and cancelled events",
        "When cards are exchanged, and what happens after a cancellation or a breakdown.",
    ),
    Clause(
        "3.1.1 o",
        "Minding an absent player's cards",
        "Whether a worker or volunteer may, and for how long.",
    ),
    Clause("3.1.1 p", "Cheating", "What the hall does when it finds a player cheating."),
    Clause(
        "3.1.1 q",
        "One e-dauber each",
        "That a player uses one unit at a time, and where its instructions are posted.",
    ),
    Clause("3.1.1 r", "Days of operation"),
    Clause("3.1.1 s", "Events each day"),
    Clause("3.1.1 t", "Hours of each event", "When each one begins and ends."),
    Clause(
        "3.1.1 u",
        "Workers and volunteers who play",
        "When they may play in this hall, within the regulator's handbook.",
    ),
    Clause(
        "3.1.1 v",
        "Cashing out an account",
        "That a balance must be collected by the end of the day's last event.",
    ),
)
