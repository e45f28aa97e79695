from floor.models.closing import SignOff
from floor.models.stage import EquipmentCheck, Stage

__all__ = ["EquipmentCheck", "SignOff", "Stage"]
