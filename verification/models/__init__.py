from verification.models.claims import Claim, Closing
from verification.models.prizes import Hold, Prize, PrizeLine, Purse

__all__ = ["Claim", "Closing", "Hold", "Prize", "PrizeLine", "Purse"]
