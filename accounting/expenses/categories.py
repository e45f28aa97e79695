"""These are the categories of expense and of other income. Each has its own ledger account."""

from typing import NamedTuple


class Category(NamedTuple):
    kind: str  # This is the kind of ledger account, which decides its line of the statement.
    code: str
    name: str

    @property
    def account(self) -> str:
        return f"{self.kind}:{self.code}"


def _by_code(*categories: Category) -> dict[str, Category]:
    return {each.code: each for each in categories}


OUT_OF_POCKET = Category("expenses", "out_of_pocket", "Out-of-pocket")
EXPENSES = _by_code(
    OUT_OF_POCKET,
    Category("expenses", "administration", "Administration"),
    Category("running_costs", "rent", "Rent and utilities"),
    Category("running_costs", "wages", "Wages"),
    Category("running_costs", "supplies", "Paper, tickets and supplies"),
    Category("running_costs", "advertising", "Advertising"),
    Category("running_costs", "other", "Other running costs"),
)
INCOMES = _by_code(
    Category("other_income", "rentals", "Rentals"),
    Category("other_income", "commissions", "Commissions"),
    Category("other_income", "donations", "Donations"),
    Category("other_income", "interest", "Interest"),
    Category("other_income", "other", "Sundry income"),
)
CATEGORIES = [*EXPENSES.values(), *INCOMES.values()]
NAMES_BY_ACCOUNT = {each.account: each.name for each in CATEGORIES}
# The forms for a voucher take these from their page.
FORM_CHOICES = {
    "expense_categories": {code: each.name for code, each in EXPENSES.items()},
    "income_categories": {code: each.name for code, each in INCOMES.items()},
}
