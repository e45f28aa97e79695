from reports.models.packs import SessionPack

__all__ = ["SessionPack"]
