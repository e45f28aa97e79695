"""This list adds people to the staff, and changes their roles."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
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
from hall.staff.services.staff import (
    change_staff,
    enrol_all,
    in_order,
    require_person,
    unsaved_staff,
)
from hall.staff.shapes import NewStaff
from planning.lists.kinds.base import (
    NAME_COLUMNS,
    Checked,
    ListKind,
    Repeats,
    blamed_on,
    each_checked,
    name_key,
    outcome_of,
    person_named,
    previewed,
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


def _username_for(name: str, taken: Collection[str]) -> str:
    stem = ".".join(filter(None, map(letters_of, name.split())))[:36] or "staff"
    names = (f"{stem}{number}" if number > 1 else stem for number in count(1))
    return next(each for each in names if each not in taken)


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

    def state(self) -> object:
        return list(Staff.objects.order_by("id").values_list("username", "name", "roles"))

    def check(self, actor: Staff | None, records: Sequence[Record]) -> Checked:
        require_person(actor)
        roll = _Roll(actor)
        return Checked(each_checked(records, roll.check_row), roll.save)


class _Roll:
    """This is the staff as the rows so far would leave it."""

    def __init__(self, actor: Staff | None) -> None:
        self.actor = actor
        self.taken = set(Staff.objects.values_list("username", flat=True))
        self.by_username: dict[str, Staff] = {}
        self.by_name: defaultdict[tuple[str, ...], list[Staff]] = defaultdict(list)
        for each in people():
            self._hold(each)
        self.changed: list[tuple[Record, Staff]] = []
        self.repeats = Repeats()

    def _hold(self, person: Staff) -> None:
        self.taken.add(person.username)
        self.by_username[person.username] = person
        self.by_name[name_key(person.name)].append(person)

    def save(self) -> None:
        newcomers = [each for each in self.by_username.values() if each.id is None]
        enrol_all(actor=self.actor, newcomers=newcomers)
        for record, each in self.changed:
            with blamed_on(record):
                change_staff(actor=self.actor, staff_id=each.id, name=each.name, roles=each.roles)

    def check_row(self, record: Record) -> PreviewedRow:
        name, username = person_named(record), record.text("username").lower()
        record.require("roles")
        roles = record.read("roles", _roles) or []
        self.repeats.check(username or name_key(name), name, record)
        same = [] if username else self.by_name[name_key(name)]
        if same[1:]:
            raise record.fault(f"more than one person is called {name}. Add a Username column.")
        held = same[0] if same else self.by_username.get(username)
        if held is None and username in self.taken:
            raise record.fault(f"a program already has the username “{username}”. Choose another.")
        username = held.username if held else username or _username_for(name, self.taken)
        NewStaff.model_validate({"username": username, "name": name, "roles": roles})
        if held and name_key(held.name) == name_key(name):
            name = held.name
        outcome = outcome_of(held and (held.name, held.roles), (name, roles))
        remark = "Deactivated, and stays so." if held and not held.is_active else ""
        if held is None:
            self._hold(
                unsaved_staff(username=username, name=name, roles=roles, password=None, pin=None)
            )
        elif outcome == "changed":
            if lost := [role for role in held.roles if role not in roles]:
                ask(f"{name} will no longer be {listed(lost)}.")
            if name != held.name:
                ask(f"The sign-in “{username}” is {held.name}'s, and will be renamed {name}.")
            remark = f"Was {listed(held.roles)}. {remark}".strip()
            self.by_name[name_key(held.name)].remove(held)
            held.name, held.roles = name, roles
            self._hold(held)
            if held.id:
                self.changed.append((record, held))
        return previewed(record, (name, username, ", ".join(roles).capitalize()), outcome, remark)
