"""This list adds people to the staff, and changes their roles."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import count

from core.questions import ask
from core.searching import letters_of
from core.sheets.columns import Column, Layout
from core.sheets.numbers import Unreadable
from core.sheets.records import Record, chosen
from core.words import listed
from hall.staff.models import Staff
from hall.staff.roles import Role
from hall.staff.selectors import people
from hall.staff.services.staff import add_staff, change_staff, in_order
from hall.staff.shapes import NewStaff
from planning.lists.kinds.base import (
    NAME_COLUMNS,
    ListKind,
    Repeats,
    each_saved,
    name_key,
    outcome_of,
    person_named,
    saved,
)
from planning.lists.shapes import PreviewedRow

_ROLES = {
    Role.CASHIER: "cashier, till, caissier, caissiere",
    Role.CALLER: "caller, bingo caller, meneur, meneuse, meneur de jeu, animateur, animatrice",
    Role.RUNNER: "runner, floor runner, seller, floor seller, floor, vendeur, vendeuse",
    Role.PAYMASTER: "paymaster, pay master, payeur, payeuse",
    Role.MANAGER: "manager, hall manager, gerant, gerante, directeur, directrice",
    Role.CHAIRPERSON: "chairperson, chair, chairman, chairwoman, president, presidente",
    Role.AUDITOR: "auditor, verificateur, verificatrice, auditeur, auditrice",
}


def _roles(text: str) -> list[str]:
    names = re.split(r"(?i)[,;/&+|]|\band\b|\bet\b", text)
    roles = [chosen(name, _ROLES) for name in names if name.strip()]
    if not roles:
        raise Unreadable("names no role.")
    return in_order(roles)


def _username_for(name: str) -> str:
    stem = ".".join(filter(None, map(letters_of, name.split())))[:36] or "staff"
    names = (f"{stem}{number}" if number > 1 else stem for number in count(1))
    return next(each for each in names if not Staff.objects.filter(username=each).exists())


class StaffList(ListKind):
    key = "staff"
    title = "Staff"
    about = (
        "A person is known by their username, or else by their name. Nobody is removed. "
        "PINs and passwords are never read from a file: give them on the Staff page."
    )
    page = "staff_list"
    shown = ("Name", "Username", "Roles")

    def layout(self) -> Layout:
        roles = "role, job, position, job title, duty, duties, fonction, poste, title"
        usernames = "user name, login, user, user id, nom d'utilisateur, identifiant"
        columns = (
            *NAME_COLUMNS,
            Column("roles", "Roles", roles, about=f"Any of: {', '.join(Role)}."),
            Column("username", "Username", usernames, about="If blank, it is made from the name."),
        )
        return Layout(columns, [("name", "last", "first"), ("roles",)], most_rows=500)

    def save(self, actor: Staff | None, records: Sequence[Record]) -> list[PreviewedRow]:
        return each_saved(records, partial(self._save, actor, list(people()), Repeats()))

    def _save(
        self, actor: Staff | None, everyone: list[Staff], repeats: Repeats, record: Record
    ) -> PreviewedRow:
        name, username = person_named(record), record.text("username").lower()
        record.require("roles")
        roles = record.read("roles", _roles) or []
        repeats.check(username or name_key(name), name, record)
        same = [
            each
            for each in everyone
            if (each.username == username if username else name_key(each.name) == name_key(name))
        ]
        if same[1:]:
            raise record.fault(f"more than one person is called {name}. Add a Username column.")
        held = same[0] if same else None
        username = held.username if held else username or _username_for(name)
        NewStaff.model_validate({"username": username, "name": name, "roles": roles})
        if held and name_key(held.name) == name_key(name):
            name = held.name
        outcome = outcome_of(held and (held.name, held.roles), (name, roles))
        remark = "Deactivated, and stays so." if held and not held.is_active else ""
        if held is None:
            everyone.append(add_staff(actor=actor, username=username, name=name, roles=roles))
        elif outcome == "changed":
            if lost := [role for role in held.roles if role not in roles]:
                ask(f"{name} will no longer be {listed(lost)}.")
            if name != held.name:
                ask(f"The sign-in “{username}” is {held.name}'s, and will be renamed {name}.")
            remark = f"Was {listed(held.roles)}. {remark}".strip()
            change_staff(actor=actor, staff_id=held.id, name=name, roles=roles)
            held.refresh_from_db()
        return saved(record, (name, username, ", ".join(roles).capitalize()), outcome, remark)
