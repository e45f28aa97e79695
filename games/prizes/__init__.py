"""Each kind of prize is a class. Importing this package registers them all."""

from games.prizes.at_start import AttendancePrize, FixedPrize, MerchandisePrize, SharePrize
from games.prizes.base import PRIZE_KINDS, AnyPrize, AttendanceStep, Moment, PrizePlan, read_prize
from games.prizes.by_balls import SuperBallPrize, Tier, TieredPrize
from games.prizes.linked import LinkedPrize

__all__ = [
    "PRIZE_KINDS",
    "AnyPrize",
    "AttendancePrize",
    "AttendanceStep",
    "FixedPrize",
    "LinkedPrize",
    "MerchandisePrize",
    "Moment",
    "PrizePlan",
    "SharePrize",
    "SuperBallPrize",
    "Tier",
    "TieredPrize",
    "read_prize",
]
