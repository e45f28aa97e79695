"""These pure rules say when a typed amount is unlikely. The services then ask about it.

Each limit is well above an ordinary night's figure, and below what one more zero makes of it.
"""

LARGEST_NOTE_CENTS = 100_00
IMPOSSIBLE_CHANGE_CENTS = 10_000_00

MOST_OF_ONE_PRODUCT = 40
MOST_REGULAR_BOOKS = 10
LARGEST_SALE_CENTS = 400_00
LARGEST_TOP_UP_CENTS = 300_00
LARGEST_PART_CASH_OUT_CENTS = 1_000_00
LARGEST_INSTANT_GAME_CENTS = 100_00

SMALLEST_CASH_MOVE_CENTS = 10_00
LARGEST_SELLERS_FLOAT_CENTS = 1_000_00
LARGEST_SELLERS_DROP_CENTS = 4_000_00
LARGEST_PAYERS_MOVE_CENTS = 10_000_00
LARGEST_DRAWER_CENTS = 15_000_00
LARGEST_US_PILE_CENTS = 1_500_00
LARGEST_SAFE_CENTS = 50_000_00
LARGEST_WITHDRAWAL_CENTS = 15_000_00
LARGEST_CASH_VOUCHER_CENTS = 500_00
MOST_OF_ONE_COIN_OR_NOTE = 1_000
US_RATES_CENTS = range(100_00, 170_00 + 1)

MOST_REPORTED_WITHOUT_PAPER = 300
LARGEST_DELIVERY = 20_000
LARGEST_PILE = 2_000
MOST_SPOILED = 100

LARGEST_POT_CENTS = 10_000_00
LARGEST_POT_ADJUSTMENT_CENTS = 500_00
LARGEST_COUNT_ADJUSTMENT = 5
LARGEST_DOOR_PRIZE_CENTS = 400_00


def change_is_unlikely(*, due_cents: int, given_cents: int, largest_note_cents: int) -> bool:
    """Say whether a whole note would come straight back, or cash was given when none is due."""
    change = given_cents - due_cents
    return change >= largest_note_cents or (change > 0 and not due_cents)


def card_part_is_unlikely(*, card_cents: int, total_cents: int) -> bool:
    """Say whether the card pays a tenth of the total or less, as after a misplaced point."""
    return 0 < card_cents * 10 <= total_cents


def quantity_is_unlikely(quantity: int, *, regular_book: bool) -> bool:
    return quantity > (MOST_REGULAR_BOOKS if regular_book else MOST_OF_ONE_PRODUCT)


def largest_cash_move(*, is_float: bool, pays_prizes: bool) -> int:
    """Return the largest likely move of cash.

    It does not depend on what a drawer holds, so it gives nothing away before a blind count.
    """
    if pays_prizes:
        return LARGEST_PAYERS_MOVE_CENTS
    return LARGEST_SELLERS_FLOAT_CENTS if is_float else LARGEST_SELLERS_DROP_CENTS


def cash_is_far_from(counted_cents: int, expected_cents: int) -> bool:
    """Say whether a count is out by more than both $100 and a twentieth, or by more than $500."""
    return abs(counted_cents - expected_cents) > min(max(100_00, expected_cents // 20), 500_00)


def paper_is_far_from(counted: int, expected: int) -> bool:
    return abs(counted - expected) > max(20, expected // 20)


def rate_is_far_from(cents: int, known_cents: int) -> bool:
    """Say whether a rate has moved by over a tenth, which the dollar does not between postings."""
    return abs(cents - known_cents) * 10 > known_cents


def award_is_far_from(award_cents: int, share_cents: int) -> bool:
    """Say whether an award is at most half or at least twice the share.

    Awarding nothing is an ordinary ruling, so it never is.
    """
    return award_cents > 0 and not share_cents < award_cents * 2 < share_cents * 4


def withholding_is_unlikely(*, withheld_cents: int, prize_cents: int) -> bool:
    return 0 < withheld_cents * 50 < prize_cents
