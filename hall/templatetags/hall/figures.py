"""These filters show cents and basis points as people read them, and a missing one as a dash."""

from decimal import Decimal

from django import template

from core.money import dollars, rate_words

register = template.Library()

MISSING = "—"


@register.filter
def money(cents: int | str | None) -> str:
    """Show 123450 as $1,234.50."""
    return MISSING if cents is None or cents == "" else dollars(int(cents))


@register.filter
def short_money(cents: int | str | None) -> str:
    """Show 5000 as $50, the way that a prize is announced."""
    return money(cents).removesuffix(".00")


@register.filter
def deducted(cents: int) -> str:
    """Show 500 as -$5.00, for a cost in a column that adds up."""
    return dollars(-cents)


@register.filter
def signed_money(cents: int | str | None) -> str:
    """Show 500 as +$5.00, for a change or a difference."""
    return f"+{money(cents)}" if cents and int(cents) > 0 else money(cents)


@register.filter
def plain_money(cents: int | str | None) -> str:
    """Show 123450 as 1234.50, for an input's value."""
    return "" if cents is None or cents == "" else f"{Decimal(cents).scaleb(-2):f}"


@register.filter
def plain_percent(basis_points: int | str | None) -> str:
    """Show 1250 as 12.5, for an input's value."""
    return plain_money(basis_points).rstrip("0").removesuffix(".")


@register.filter
def percent(basis_points: int | str | None) -> str:
    """Show 1250 as 12.5%."""
    return MISSING if basis_points is None or basis_points == "" else rate_words(int(basis_points))


@register.filter
def thousands(count: int) -> str:
    """Show 36000 as 36,000. Django's own grouping would use a space in Canada."""
    return f"{count:,}"
