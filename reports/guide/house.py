"""This module writes the guide's chapters on how the hall is run."""

from collections.abc import Iterator

from core.money import spoken_dollars
from core.words import listed
from hall.policies.models import Policy
from planning.selectors.clauses import keys_set_aside, required_clauses
from reports.guide.blocks import Block, GuideTable, Heading, Points, Text, row
from reports.guide.facts import Facts

RESPONSIBLE_PLAY = "Know your limit, play within it."


def _amount(cents: int) -> str:
    return f"{cents}¢" if cents < 100 else spoken_dollars(cents)


def _rules_of_play(facts: Facts) -> Iterator[str]:
    rules, province = facts.hall.rules, facts.hall.jurisdiction
    yield f"You must be {rules.minimum_age} or older to play."
    if rules.minimum_purchase_cents:
        yield f"The minimum purchase is {_amount(rules.minimum_purchase_cents)}."
    if rules.software_draw:
        yield "Balls are drawn at random by computer."
    yield "A bingo is good until its part is closed. It need not include the last number called."
    asks = province.asks_before_close
    times = {1: "once", 2: "twice", 3: "three times"}.get(asks, f"{asks} times")
    yield f"The caller asks {times} for other winners, and then closes."
    if rules.parts_in_any_order:
        yield "The parts of a game may be won in any order."
    if rules.ball_between_parts:
        yield "After a part is closed, another ball is called before the next can be claimed."
    yield (
        f"A prize is divided equally among the winning {rules.divide_by}s, and each share is "
        f"rounded up to the next {_amount(rules.share_step_cents)}."
    )
    if rules.minimum_share_cents:
        yield f"No share is less than {_amount(rules.minimum_share_cents)}."
    wait = {
        "fro": "government ID and a check with the Family Responsibility Office",
        "signature": "the card to be inspected and the winner to sign",
    }[province.large_prize_hold]
    what = "A prize" if rules.hold_shared_prizes else "A win"
    yield f"{what} of {_amount(rules.hold_from_cents)} or more waits for {wait}."
    if province.needs_proof_of_purchase:
        yield "Show a receipt for this session with every bingo."
    if rules.minimum_deposit_cents:
        yield f"The least deposit to a player's account is {_amount(rules.minimum_deposit_cents)}."
    else:
        yield "A player's account has no minimum deposit."


def house_rules(facts: Facts) -> Iterator[Block]:
    yield Points(tuple(_rules_of_play(facts)))
    clauses = {each.key: each for each in required_clauses()}
    for policy in Policy.objects.exclude(key__in=keys_set_aside()):
        clause = clauses.get(policy.key)
        yield Heading(f"{policy.title} ({clause.number})" if clause else policy.title)
        yield from map(Text, policy.paragraphs)


def clause_index(facts: Facts) -> Iterator[Block]:
    """Tell an inspector where each clause is answered. One not yet written is left out."""
    rows = []
    for clause in required_clauses() if facts.priced_types else ():
        chapters = dict.fromkeys(
            [*clause.chapters, "House rules"] if clause.text else clause.chapters
        )
        if clause.status != "to_write":
            rows.append(row(clause.title, clause.number, listed(list(chapters))))
    if rows:
        yield Text(f"Where this guide answers what {facts.hall.jurisdiction.name} requires.")
        yield GuideTable(("Subject", "Clause", "See"), tuple(rows))


def about(facts: Facts) -> Iterator[Block]:
    yield Text(
        "Bingo is entertainment, and not a way to make money. Decide what you will spend before "
        "you come. If it stops being fun, any member of staff can tell you where to find help."
    )
    yield Text(
        "This guide is made from the settings that the hall plays by. The sample programs that "
        "come with the software are illustrative, and no regulator has approved the software. "
        f"Where the rules of {facts.hall.jurisdiction.name} differ from this guide, they prevail."
    )
