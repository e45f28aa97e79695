"""This plan says what the hall's own books call each of the ledger's accounts."""

import re
import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator

from accounting.expenses.categories import NAMES_BY_ACCOUNT
from core.shapes import Input
from ledger.accounts import KINDS, kind_of

ProgramKey = Literal["quickbooks_online", "quickbooks_desktop", "sage_50", "xero"]

# These families are named by row numbers, which mean nothing in another hall's set-up file.
ONLY_WHOLE = ("drawer", "us_cash", "player", "over_short", "charities_owed", "link")


def title_of(key: str) -> str:
    """Word an account. A member goes by its code, so that no renaming changes a past file."""
    kind, _, code = key.partition(":")
    return f"{KINDS[kind][1]}: {NAMES_BY_ACCOUNT.get(key, code)}" if code else KINDS[kind][1]


def _exact_name(text: str) -> str:
    """Check a name that a program must match exactly, and that therefore cannot be escaped."""
    name = ":".join(" ".join(part.split()) for part in text.split(":"))
    name = unicodedata.normalize("NFC", name)
    if not name.isprintable():
        raise ValueError("Take out the invisible characters.")
    if unicodedata.normalize("NFKC", name).startswith(tuple("=+-@")):
        raise ValueError("It cannot begin with =, +, - or @, which spreadsheets take for a sum.")
    if name and "" in name.split(":"):
        raise ValueError("Write a subaccount as Parent:Child.")
    return name


def _number(text: str) -> str:
    if not re.fullmatch(r"([A-Za-z0-9][A-Za-z0-9./-]*)?", text):
        raise ValueError("Give the number alone, such as 4010.")
    return text


def _key(key: str) -> str:
    if kind_of(key) not in KINDS or not re.fullmatch(r"[a-z_]+(:[a-z0-9_-]{1,60})?", key):
        raise ValueError("The ledger has no such account.")
    if ":" in key and kind_of(key) in ONLY_WHOLE:
        raise ValueError(f"Map all of these together, as {kind_of(key)}.")
    return key


class BookAccount(Input):
    name: Annotated[str, Field(max_length=159), AfterValidator(_exact_name)] = ""
    number: Annotated[str, Field(max_length=10), AfterValidator(_number)] = ""


class BookkeepingPlan(Input):
    program: ProgramKey | None = None
    xero_tax_rate: Annotated[
        str, Field(min_length=1, max_length=50), AfterValidator(_exact_name)
    ] = "Tax Exempt"
    accounts: dict[Annotated[str, AfterValidator(_key)], BookAccount] = Field(
        {},
        max_length=2_000,
        description="By kind, as `sales`, which covers its whole family, or as `sales:CODE`.",
    )

    @field_validator("accounts")
    @classmethod
    def _without_blanks(cls, accounts: dict[str, BookAccount]) -> dict[str, BookAccount]:
        return {key: own for key, own in sorted(accounts.items()) if own.name or own.number}

    def key_of(self, account: str) -> str:
        """Return the account itself if it is mapped on its own, and otherwise its family."""
        return account if account in self.accounts else kind_of(account)

    def own(self, key: str) -> BookAccount:
        return self.accounts.get(key, BookAccount())
