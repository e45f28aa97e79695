"""This is sample wording for a hall to start from, and to change to suit itself."""

from hall.policies.shapes import PolicyPlan

_WORDING = {
    ("admission", "Coming in"): (
        "You must be of age to come in, play or collect a prize. We may ask for photo ID.\n"
        "Staff and volunteers do not play in a session that they are working."
    ),
    ("buying", "Buying your cards"): (
        "Count your cards and your change before you leave the till, and keep your receipt.\n"
        "Cards are good only for the session they were sold for. Do not cut, swap or alter them."
    ),
    ("calling-bingo", "Calling bingo"): (
        "Shout so that the caller hears you, and hold up your card. "
        "Once the caller has closed a game, it is too late.\n"
        "A number counts when the caller has called it, and not when it first shows on a screen."
    ),
    ("collecting", "Collecting a prize"): (
        "Stay in your seat while your card is checked. Winners of the same prize share it.\n"
        "A large prize waits until we have seen your ID and finished the paperwork."
    ),
    ("interruptions", "If play is interrupted"): (
        "If the power or the equipment fails, keep your cards and your receipt. "
        "We will either carry on from the last number called, or refund what was not played."
    ),
    ("disagreements", "If you disagree with us"): (
        "Tell a member of staff straight away, and keep the card. "
        "Every ball and every claim is recorded, and the person in charge will go over it with you."
    ),
    ("courtesy", "Courtesy"): (
        "Please keep voices low and phones silent while numbers are being called. "
        "Anyone who abuses staff or other players will be asked to leave."
    ),
}

SAMPLE_POLICIES = [
    PolicyPlan(key=key, title=title, text=text) for (key, title), text in _WORDING.items()
]
