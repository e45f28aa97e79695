from verification.models.claims import Claim, Closing, Rejudgement
from verification.models.disputes import Dispute
from verification.models.payments import Cheque, Payment, Remittance, SlipPrint, WinnerDetails
from verification.models.prizes import Hold, Prize, PrizeLine, Purse

__all__ = [
    "Cheque",
    "Claim",
    "Closing",
    "Dispute",
    "Hold",
    "Payment",
    "Prize",
    "PrizeLine",
    "Purse",
    "Rejudgement",
    "Remittance",
    "SlipPrint",
    "WinnerDetails",
]
