from collections.abc import Iterator
from itertools import groupby

from hall.inspection import inspection
from hall.models import AuditEntry
from hall.models.audit import digest
from ledger.models import Transfer


@inspection
def transfers_match_their_audit_entries() -> Iterator[str]:
    sealed = dict(
        AuditEntry.objects.exclude(transfers_digest="").values_list("number", "transfers_digest")
    )
    transfers = Transfer.objects.order_by("entry_number", "id").iterator()
    for number, posted in groupby(transfers, lambda transfer: transfer.entry_number):
        if sealed.pop(number, None) != digest([each.sealed_facts() for each in posted]):
            yield f"The ledger transfers of audit entry {number} have been altered."
    for number in sealed:
        yield f"The ledger transfers of audit entry {number} are missing."
