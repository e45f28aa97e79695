"""This module seats players, each with an account, a paired device and the most faces allowed."""

from datetime import date, timedelta
from typing import Any

from django.db import connection

from benchmarks.rig.staff import FULL_HAND
from hall.staff.credentials import hash_pin
from hall.staff.models import Staff
from sales.accounts.services.dealing import sell_to_account
from sales.accounts.services.devices import pair_device
from sales.accounts.services.players import enrol_player
from sales.accounts.shapes import NewAccount

PIN = "2468"


def seat_players(*, session_id: int, players: int, late: int) -> dict[str, Any]:
    """Seat `players` with their faces, and open `late` more accounts that have yet to buy."""
    connection.cursor().execute("PRAGMA synchronous=OFF")
    cashier, pin_hash = Staff.objects.get(username="bench-till-0"), hash_pin(PIN)
    pairings, codes = [], []
    for number in range(players + late):
        born_on = date(1950, 1, 1) + timedelta(days=number)
        details = NewAccount(name=f"Player {number}", born_on=born_on, pin=PIN)
        account = enrol_player(actor=cashier, details=details, pin_hash=pin_hash)
        if number >= players:
            codes.append(account.code)
            continue
        device, token = pair_device(code=account.pairing_code or "")
        pairings.append({"device_id": device.id, "token": token})
        sell_to_account(
            actor=cashier,
            account_id=account.id,
            session_id=session_id,
            from_balance=False,
            **FULL_HAND,
        )
    return {"pairings": pairings, "late_accounts": codes}
