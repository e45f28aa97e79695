"""These are the kinds of list that a hall can import."""

from core.errors import NotFound
from planning.lists.kinds.bank import BankList
from planning.lists.kinds.base import ListKind
from planning.lists.kinds.door import DoorList
from planning.lists.kinds.products import ProductList
from planning.lists.kinds.staff import StaffList
from planning.lists.kinds.tickets import TicketList

LIST_KINDS: dict[str, ListKind] = {
    each.key: each for each in (StaffList(), DoorList(), ProductList(), TicketList(), BankList())
}


def list_kind(key: str) -> ListKind:
    if key not in LIST_KINDS:
        raise NotFound("not_found", f"There is no such list. Choose: {', '.join(LIST_KINDS)}.")
    return LIST_KINDS[key]
