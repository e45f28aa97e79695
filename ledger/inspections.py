"""This check of the ledger against the audit trail is run by `bingohall audit`."""

from collections.abc import Iterator
from itertools import groupby

from core.audit.models import AuditEntry, digest
from core.inspection import inspection
from ledger.models import Transfer


@inspection
def transfers_match_their_audit_entries() -> Iterator[str]:
    entries = AuditEntry.objects.exclude(transfers_digest="")
    sealed = {
        number: (seal, {at})
        for number, seal, at in entries.values_list("number", "transfers_digest", "at").iterator()
    }
    transfers = Transfer.objects.order_by("entry_number", "id").iterator()
    for number, group in groupby(transfers, lambda transfer: transfer.entry_number):
        posted = list(group)
        found = digest([each.sealed_facts() for each in posted]), {each.at for each in posted}
        if sealed.pop(number, None) != found:
            yield f"The ledger transfers of audit entry {number} have been altered."
    for number in sealed:
        yield f"The ledger transfers of audit entry {number} are missing."
