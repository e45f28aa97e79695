"""This module lists the set-up file's sections, in the order in which they are loaded."""

from planning.setup_file import bookkeeping, charities, house, playing, records, selling, tickets

FORMAT = "bingohall-setup"
# Raise this if an older release would misread a file. It already refuses unknown sections.
VERSION = 1
MAX_MEGABYTES = 60
MAX_BYTES = MAX_MEGABYTES * 1_000_000

SECTIONS = [
    house.HALL,
    house.HOUSE_RULES,
    house.POLICIES,
    selling.SESSION_TYPES,
    selling.PRODUCTS,
    selling.PRICE_LISTS,
    selling.WEEK,
    selling.CLOSED_DAYS,
    selling.SPECIAL_EVENTS,
    selling.CANCELLATIONS,
    charities.CHARITIES,
    charities.CHARITY_SHARES,
    charities.SHARING,
    charities.ROSTER,
    charities.WEEKLY_ROSTER,
    playing.POTS,
    playing.PATTERNS,
    playing.PERMS,
    playing.PROGRAMS,
    tickets.TICKET_TYPES,
    tickets.RAFFLES,
    records.POT_APPROVALS,
    records.BRAILLE_CARDS,
    house.PRINTERS,
    bookkeeping.BOOKKEEPING,
]
