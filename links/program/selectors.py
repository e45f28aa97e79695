"""This selector describes the hall's links to the apps below, which make programs and sessions."""

from games.models import Pattern
from games.rules.linking import LinkPlan, Links
from links.joining.models import Link


def link_plans() -> Links:
    links = list(Link.objects.filter(ended=""))
    own = Pattern.objects.filter(name__in=[link.terms.pattern for link in links])
    patterns = {each.name: set(each.ways) for each in own}
    plans = {}
    for link in links:
        terms = link.terms
        # Names are all that a program has, and halls may draw different patterns under one name.
        name = terms.pattern
        if patterns.setdefault(name, set(link.ways)) != set(link.ways):
            name = f"{name[:36]} ({link.name[:21]})"
        plans[link.code] = LinkPlan(
            code=link.code,
            name=link.name,
            is_host=link.is_host,
            pattern=name,
            ways=link.ways,
            price_cents=terms.price_cents,
            faces=terms.faces,
            main_bp=terms.main_bp,
            pot_bp=terms.pot_bp,
            in_hall_bp=terms.in_hall_bp,
            pot_count=link.pot_count,
            pot_count_step=terms.pot_count_step,
        )
    return plans
