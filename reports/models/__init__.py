"""The reports store nothing but session packs."""

from reports.models.packs import SessionPack

__all__ = ["SessionPack"]
