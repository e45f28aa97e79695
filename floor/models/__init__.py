from floor.models.closing import SignOff
from floor.models.records import BallSheet, DoorPrize, TrayCount
from floor.models.stage import EquipmentCheck, Stage

__all__ = ["BallSheet", "DoorPrize", "EquipmentCheck", "SignOff", "Stage", "TrayCount"]
