"""These selectors list what a hall must do before it plays. To add a step, add it to STEPS."""

from collections.abc import Callable

from django.db.models import Q

from core.words import counted, listed
from floor.console.selectors.dropped import monitors
from floor.stations.selectors import connected_stations
from games.models import Perm, ProgramUse
from hall.backups.disks import second_disks
from hall.backups.selectors.protection import protection
from hall.backups.selectors.sealing import key_printed_at
from hall.details.selectors.hall import the_hall
from hall.policies.models import Policy
from hall.staff.models import Staff
from planning.selectors.catalogue import current_price_lists
from planning.selectors.clauses import clauses_to_write
from planning.selectors.setup_warnings import NO_CHAIRPERSON, can_sign_a_close
from planning.shapes.hall import Checklist, Step
from progressives.models import Pot
from progressives.selectors.approvals import Approvals, is_example
from sessions.models import Charity, Product, SessionType
from sessions.selectors.schedule import business_date_now


def _scheduled_types() -> list[SessionType]:
    coming = Q(slots__isnull=False) | Q(special_events__date__gte=business_date_now())
    return list(SessionType.objects.filter(coming).distinct())


def _step(url: str, title: str, to_do: str, done: str, *, needed: bool = True) -> Step:
    """Build a step. It counts as done if `done`, which describes what is there, is not empty."""
    return Step(
        key=url.strip("/"),
        title=title,
        detail=done or to_do,
        url=url,
        done=bool(done),
        needed=needed,
    )


def _count(number: int, one: str, many: str = "") -> str:
    return f"{counted(number, one, many)}." if number else ""


def _schedule() -> Step:
    names = listed([kind.name for kind in _scheduled_types()])
    to_do = "Add a session, with its days and time."
    return _step("/schedule/", "Say when you play", to_do, names and f"{names}.")


def _products() -> Step:
    done = _count(Product.objects.count(), "product")
    return _step("/products/", "List what you sell", "Add your regular book and specials.", done)


def _prices() -> Step:
    held, priced = _scheduled_types(), current_price_lists()
    lacking = [kind.name for kind in held if kind.code not in priced]
    to_do = f"Give {listed(lacking) or 'each session'} its prices."
    done = "Every session has prices." if held and not lacking else ""
    return _step("/price-lists/", "Set your prices", to_do, done)


def _paper() -> Step:
    to_do = (
        "Import your supplier's file of faces (a perm), or make your own. "
        "Without one, the caller keys each winning card as it is read back."
    )
    done = _count(Perm.objects.count(), "perm")
    uses = ProgramUse.objects.select_related("program")
    played = {
        paper["perm"] for use in uses for game in use.program.games for paper in game["papers"]
    }
    unprinted = Perm.objects.filter(name__in=played, generated=True, printings=None)
    if names := listed([f"“{perm.name}”" for perm in unprinted]):
        done += f" No paper matches {names}: print some, or put your supplier's in your programs."
    if "" in played:
        done = f"{done} Bingos on paper with no perm are read back.".strip()
    return _step("/perms/", "Load your paper", to_do, done)


def _programs() -> Step:
    held, priced = _scheduled_types(), current_price_lists()
    playable = {
        use.session_type
        for use in ProgramUse.objects.select_related("program", "session_type")
        if (prices := priced.get(use.session_type.code))
        for game in use.program.games
        if any(paper["product"] in prices.prices_cents for paper in game["papers"])
    }
    lacking = [kind.name for kind in held if kind not in playable]
    to_do = f"Give {listed(lacking) or 'each session'} its games, patterns and prizes."
    done = "Every session has games to play." if held and not lacking else ""
    return _step("/programs/", "Write your program", to_do, done)


def _details() -> Step:
    hall = the_hall()
    to_do = f"{hall.jurisdiction.name}, on {hall.time_zone} time. Add the address for receipts."
    return _step("/hall-details/", "Hall details", to_do, hall.address, needed=False)


def _staff() -> Step:
    people = Staff.objects.filter(is_active=True).count()
    to_do = f"{NO_CHAIRPERSON} Give them a PIN."
    done = _count(people, "person", "people") if can_sign_a_close() else ""
    return _step("/staff/", "Add your staff", to_do, done)


def _pots() -> Step:
    if the_hall().jurisdiction.needs_pot_approval:
        running, approvals = Pot.objects.filter(retired=False), Approvals()
        if names := listed([pot.name for pot in running if approvals.gap(pot)]):
            return _step("/pots/", "Pots", f"Record the approval of {names}.", "")
        examples = [pot.name for pot in running if is_example(approvals.in_force(pot))]
        if examples:
            to_do = f"The sample's approvals are examples. Record your own for {listed(examples)}."
            return _step("/pots/", "Pots", to_do, "", needed=False)
    done = _count(Pot.objects.filter(retired=False).count(), "pot")
    to_do = "If you run progressives, add each one with its present balance."
    return _step("/pots/", "Pots", to_do, done, needed=False)


def _charities() -> Step:
    done = _count(Charity.objects.count(), "charity", "charities")
    to_do = "Name who the proceeds go to, for the session's report and the statements."
    return _step("/charities/", "Charities", to_do, done, needed=False)


def _rules() -> Step:
    hall = the_hall()
    done = _count(len(hall.chosen_rules), "is your own choice", "are your own choice")
    to_do = f"They start as is usual in {hall.jurisdiction.name}."
    return _step("/house-rules/", "House rules", to_do, done, needed=False)


def _policies() -> Step:
    if lacking := len(clauses_to_write()):
        to_do = f"{the_hall().jurisdiction.name} requires more in writing: {lacking} to go."
        return _step("/policies/required/", "Written policies", to_do, "", needed=False)
    done = _count(Policy.objects.count(), "policy", "policies")
    to_do = "What the game guide tells players, in your own words."
    return _step("/policies/", "Written policies", to_do, done, needed=False)


def _second_disk() -> Step:
    """Ask for a second disk, but not as a needed step, so that it never holds up a first look.

    The Tonight page goes on warning that there is none.
    """
    copy = protection()
    to_do = copy.detail
    if copy.state in ("no_disk", "same_disk"):
        found = listed([disk.folder for disk in second_disks()])
        offer = f"Found: {found}." if found else "Plug in a USB disk, or name a network share."
        to_do = f"Without one, a dead disk takes all of your records. {offer}"
    done = "" if copy.lacking else copy.detail
    return _step("/backups/", "Choose a second disk", to_do, done, needed=False)


def _recovery_key() -> Step:
    to_do = "It opens the names and passwords in your backups. Keep it in the safe."
    done = "It is on paper." if key_printed_at() else ""
    return _step("/recovery-key/", "Print the recovery key", to_do, done, needed=False)


def _stations() -> Step:
    to_do = "Get the link for each till and TV, and test the scanners, printers and drawers."
    connected = len(connected_stations()) + len(monitors().named)
    done = _count(connected, "is connected", "are connected")
    return _step("/stations/", "Connect your stations", to_do, done, needed=False)


_NOT_FOR_PRACTICE = (_second_disk, _recovery_key)
STEPS: list[Callable[[], Step]] = [
    *(_schedule, _products, _prices, _paper, _programs, _staff),
    *(_second_disk, _recovery_key, _stations, _charities, _pots, _details, _rules, _policies),
]


def is_empty() -> bool:
    return not (Product.objects.exists() or SessionType.objects.exists())


def checklist() -> Checklist:
    steps = [step() for step in STEPS if step not in _NOT_FOR_PRACTICE or not the_hall().practice]
    ready = all(step.done for step in steps if step.needed)
    return Checklist(ready=ready, empty=is_empty(), steps=steps)
