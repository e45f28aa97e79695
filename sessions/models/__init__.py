"""These models store the catalogue, the schedule, sessions, charities and incidents."""

from sessions.models.amendments import Amendment
from sessions.models.catalogue import PriceList, Product, ProductKind, SessionType
from sessions.models.charities import Charity, CharityShare, Duty, WeeklyDuty
from sessions.models.incidents import Incident
from sessions.models.schedule import Cancellation, ClosedDay, Slot, SpecialEvent
from sessions.models.session import BingoSession, Offer

__all__ = [
    "Amendment",
    "BingoSession",
    "Cancellation",
    "Charity",
    "CharityShare",
    "ClosedDay",
    "Duty",
    "Incident",
    "Offer",
    "PriceList",
    "Product",
    "ProductKind",
    "SessionType",
    "Slot",
    "SpecialEvent",
    "WeeklyDuty",
]
