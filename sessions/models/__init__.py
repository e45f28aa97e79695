from sessions.models.catalogue import PriceList, Product, ProductKind, SessionType
from sessions.models.schedule import ClosedDay, Slot, SpecialEvent
from sessions.models.session import BingoSession, Offer

__all__ = [
    "BingoSession",
    "ClosedDay",
    "Offer",
    "PriceList",
    "Product",
    "ProductKind",
    "SessionType",
    "Slot",
    "SpecialEvent",
]
