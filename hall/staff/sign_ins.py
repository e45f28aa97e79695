"""Every request reads its sign-in and its member of staff, so both queries are compiled once.

Django's own took a sixth of a ball's time before it reached the screens.
"""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from core.prepared import prepared
from hall.staff.models import Staff


@prepared
def _sign_ins(key: str) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _active_staff(staff_id: int) -> QuerySet[Staff]:
    return Staff.objects.filter(id=staff_id, is_active=True)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _sign_ins(self.session_key or "")
        if found and found[0].expire_date > timezone.now():
            return self.decode(found[0].session_data)
        return super().load()  # It forgets the key, so that a new sign-in gets another.


class StaffBackend(ModelBackend):
    def get_user(self, user_id: int) -> Staff | None:
        return next(iter(_active_staff(user_id)), None)
