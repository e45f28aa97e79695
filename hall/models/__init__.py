from hall.models.audit import AuditEntry, AuditHead, RememberedAnswer
from hall.models.backups import BackupPlan
from hall.models.hall import Hall
from hall.models.history import History
from hall.models.jobs import JobRun
from hall.models.policies import Policy
from hall.models.staff import Staff, Token, WrongTries

__all__ = [
    "AuditEntry",
    "AuditHead",
    "BackupPlan",
    "Hall",
    "History",
    "JobRun",
    "Policy",
    "RememberedAnswer",
    "Staff",
    "Token",
    "WrongTries",
]
