from floor.models.stage import EquipmentCheck, Stage

__all__ = ["EquipmentCheck", "Stage"]
