"""This module says what a backup seals, and what stands in for it if restored without the key.

Columns are named as the database names them, because a backup may be of an earlier release's
tables. So a column that is renamed or removed stays listed. Text that is not listed is sealed.
"""

from collections.abc import Callable, Mapping
from typing import Any

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX

from hall.backups.private_facts import WITHHELD, withheld_facts, without_text

Row = Mapping[str, Any]
StandIn = Callable[[Row], Any]

# A kind of field holds no text if its name ends with one of these.
_NOT_TEXT = ("AutoField", "IntegerField", "BooleanField", "DateField", "TimeField")


def _always(value: Any) -> StandIn:
    return lambda _row: value


def _figures_of(column: str, *plain_keys: str) -> StandIn:
    return lambda row: without_text(row[column], frozenset(plain_keys))


def _unusable_hash(row: Row) -> str:
    return f"lost-{row['id']}"


TEXT, BLANK, NULL = _always(WITHHELD), _always(""), _always(None)

SEALED: dict[str, dict[str, StandIn]] = {
    "reports_sessionpack": {"pdf": BLANK, "workbook": NULL},
    "accounting_bankline": {"description": TEXT},
    "accounting_bankmatch": {"reason": TEXT},
    "accounting_voucher": dict.fromkeys(("payee", "reference", "remark"), TEXT),
    "accounting_signedmonth": {
        "remark": TEXT,
        "steps": _figures_of("steps", "code", "title", "if_not_done", "url", "link"),
    },
    "floor_signoff": {
        "reason": TEXT,
        "checklist": _figures_of("checklist", "code", "title"),
        "drawers": _figures_of("drawers", "session_name", "business_date", "at", "pieces"),
    },
    "floor_traycount": {"witness": TEXT},
    "floor_ballsheet": {"witness": TEXT},
    "floor_stage": {"pause_reason": TEXT, "message": BLANK, "announcement": BLANK},
    "floor_equipmentcheck": {"player": TEXT},
    "links_link": {"key": BLANK, "ended_reason": TEXT},
    "links_linkedhall": {"key_hash": BLANK, "ended_reason": TEXT},
    "links_invitation": {"secret_hash": _unusable_hash},
    "links_linkpotmove": {"reason": TEXT},
    "links_linkport": {"private_key": BLANK},
    "turbo_turboreturn": {"reason": TEXT},
    "tickets_deal": {"withdrawn_reason": TEXT},
    "tickets_dealentry": {"reason": TEXT},
    "tickets_raffleround": {"cancel_reason": TEXT},
    "tickets_rafflesale": {"card_reference": TEXT, "void_reason": TEXT},
    "tickets_raffledraw": {"reason": TEXT},
    "verification_closing": {"undo_reason": TEXT, "doubt": TEXT},
    "verification_rejudgement": {"outcome": TEXT},
    "verification_claim": {
        "call_back": _figures_of("call_back"),
        "reason": TEXT,
        "card_fault": TEXT,
    },
    "verification_dispute": {
        "account": TEXT,
        "ruling": TEXT,
        "call_back": _figures_of("call_back"),
    },
    "verification_sideaward": {"witness": TEXT, "reason": TEXT},
    "verification_hold": {"question": TEXT, "reason": TEXT},
    "verification_payment": {"merchandise": TEXT},
    "verification_remittance": {"transfer_reference": TEXT},
    "verification_cheque": {"spoil_reason": TEXT},
    "verification_winnerdetails": dict.fromkeys(
        ("name", "address", "phone", "id_kind", "fro_reference"), TEXT
    ),
    "progressives_potmove": {"reason": TEXT},
    "refunds_refund": {"reason": TEXT, "exception": TEXT, "card_reference": TEXT},
    "sales_excludedperson": {"name": TEXT, "born_on": NULL, "description": TEXT},
    "sales_exclusiondecision": {"reason": TEXT},
    "sales_cashmove": {"reference": TEXT},
    "sales_cashcount": {"remark": TEXT},
    "sales_floorreport": {"void_reason": TEXT},
    "sales_playeraccount": {
        "name": lambda row: row["name"] if row["closed_at"] else f"Account {row['id']}",
        "born_on": NULL,
        "pin_hash": BLANK,
        "pairing_code": NULL,
    },
    "sales_accountmove": {"reference": TEXT, "exception": TEXT},
    "sales_device": {"token_hash": _unusable_hash},
    "sales_sale": dict.fromkeys(
        ("seller_name", "card_reference", "free_reason", "void_reason"), TEXT
    ),
    "sales_papermove": {"reason": TEXT},
    "sales_stockentry": {"remark": TEXT},
    "sales_uscashmove": {"reference": TEXT},
    "bingo_sessions_duty": {"volunteers": _figures_of("volunteers")},
    "bingo_sessions_weeklyduty": {"volunteers": _figures_of("volunteers")},
    "bingo_sessions_bingosession": {"end_reason": TEXT},
    "bingo_sessions_incident": {"text": TEXT},
    "bingo_sessions_amendment": {"reason": TEXT},
    "bingo_sessions_cancellation": {"reason": TEXT},
    "bingo_sessions_closedday": {"reason": TEXT},
    "hall_auditentry": {"facts": lambda row: withheld_facts(row["action"], row["facts"])},
    "hall_rememberedanswer": {"answer": _always("null"), "fingerprint": BLANK},
    "hall_jobrun": {"outcome": TEXT},
    "hall_staff": {
        "name": lambda row: row["username"],
        "password": _always(UNUSABLE_PASSWORD_PREFIX),
        "pin_hash": BLANK,
    },
    "hall_token": {"secret_hash": _unusable_hash, "ends_with": BLANK},
    "hall_wrongtries": {"username_hash": _unusable_hash, "place": BLANK},
}

# These hold the hall's own set-up, codes and figures. A column with fixed choices is plain too.
PLAIN = {
    "accounting_bookmapping": "plan",
    "accounting_voucher": "account",
    "accounting_signedmonth": "statement",
    "floor_doorprize": "name",
    "tickets_tickettype": "code settings",
    "tickets_deal": "frozen_settings serial result",
    "tickets_dealentry": "what",
    "tickets_raffle": "code settings",
    "tickets_raffleround": "frozen_settings card",
    "links_link": "code uid name stored_terms stored_ways province address trouble host_pin",
    "links_linkedhall": "name trouble",
    "links_invitation": "name trouble",
    "links_linkport": "certificate trouble",
    # No message between halls holds a player's details.
    "links_linkedgame": "stored_notice stored_report",
    "links_bookedgame": "winners",
    "links_bookedline": "stored_line stored_stated",
    "links_keptstatement": "stored_statement",
    "links_outgoing": "topic written body",
    "links_incoming": "topic written body problem",
    "turbo_turbosession": "waiting",
    "turbo_turbogame": "calls",
    "turbo_turbocard": "packed likeness",
    "verification_closing": "as_announced as_signed",
    "verification_claim": "squares serial receipts no_perm more_faces",
    "verification_dispute": "squares no_perm more_faces",
    "verification_purse": "name",
    "verification_sideaward": "kind key",
    "verification_prize": "side_game side_prize",
    "progressives_pot": "code settings",
    "progressives_potapproval": "reference settings terms",
    "progressives_potmove": "game_ref",
    "progressives_potplay": "frozen_settings",
    "refunds_refundline": "product name unplayed",
    "refunds_returnedface": "product",
    "sales_cashmove": "pieces",
    "sales_cashcount": "pieces",
    "sales_floorline": "product name",
    # Without the key, a slip's code is all that leads a player to their balance.
    "sales_playeraccount": "code",
    "sales_dealtface": "packed likeness",
    "sales_acknowledgement": "calls",
    "sales_printer": "name address",
    "sales_sale": "balance_account",
    "sales_saleline": "product name package missed",
    "sales_tradedface": "product",
    "sales_stockentry": "product name",
    "sales_lot": "product product_name colour serial supplier in_store",
    "games_braillecard": "squares",
    "games_perm": "name checksum",
    "games_face": "packed",
    "games_printing": "serial colours",
    "games_pattern": "name drawing group",
    "games_game": "code name colour precall_before played_on products lucky_pots tickets opens "
    "drawn bonuses side_prizes gold_balls free_numbers letters link",
    "games_gamepaper": "product product_name",
    "games_part": "skips_pots spares_pots pattern ways frozen_prize pot",
    "games_program": "code name games timing",
    "games_sessionprogram": "name games",
    "bingo_sessions_amendment": "changes old_prices_cents",
    "bingo_sessions_cancellation": "skipped",
    "bingo_sessions_sessiontype": "code name",
    "bingo_sessions_product": "code name heading on_sale_from needs tax_changes barcode",
    "bingo_sessions_pricelist": "prices_cents packages",
    "bingo_sessions_charity": "name licence_number",
    "bingo_sessions_duty": "name licence_number",
    "bingo_sessions_bingosession": "name jurisdiction_code frozen_rules frozen_packages",
    "bingo_sessions_offer": "code name heading on_sale_from needs tax_changes barcode",
    "bingo_sessions_incident": "kind",
    "bingo_sessions_specialevent": "name",
    "ledger_transfer": "kind ref debit credit",
    "hall_audithead": "hash",
    "hall_auditentry": "action transfers_digest hash",
    "hall_rememberedanswer": "key sender",
    "hall_backupplan": "folder",
    "hall_hall": "name address time_zone jurisdiction_code chosen_rules",
    "hall_jobrun": "job arguments",
    "hall_policy": "key title text",
    # `bingohall recover` needs a username.
    "hall_staff": "username roles",
    "hall_wrongtries": "secret",
}


def unclassed(table: str, fields: Mapping[str, Any]) -> list[str]:
    """Return the columns that could hold text, and are listed as neither sealed nor plain."""
    listed = {*SEALED.get(table, ()), *PLAIN.get(table, "").split()}
    return [name for name, field in fields.items() if name not in listed and _holds_text(field)]


def _holds_text(field: Any) -> bool:
    return not (field.is_relation or field.choices or field.get_internal_type().endswith(_NOT_TEXT))


def stand_ins(table: str, fields: Mapping[str, Any]) -> dict[str, StandIn]:
    """Return, for each of the table's sealed columns, what makes its stand-in from a row."""
    listed = {name: make for name, make in SEALED.get(table, {}).items() if name in fields}
    return listed | {name: _usual(name, fields[name]) for name in unclassed(table, fields)}


def _usual(column: str, field: Any) -> StandIn:
    if field.get_internal_type() == "JSONField":
        return _figures_of(column)
    if field.unique:
        return lambda row: f"lost-{row.get('id')}"
    return NULL if field.null else BLANK
