"""These rules word a linked game's three prizes, and who has won them."""

from core.money import spoken_dollars
from core.words import listed
from floor.console.link_shapes import LinkPrize
from floor.console.rules.phrases import counted
from links.live.rules.room import MOST_NAMED, Room
from links.play.messages import Notice, Parting, Result, Win

MAIN, POT, IN_HALL = "Link main prize", "Link pot", "In-hall prize"
IN_DOUBT = "Held for a new ruling"


def pot_count_of(room: Room) -> int | None:
    """Return the pot's count, while a bingo can still win the pot by it."""
    notice = room.heard
    open_ = notice and not notice.result and room.calls <= notice.pot_count
    return notice.pot_count if notice and open_ else None


def prizes_of(room: Room) -> list[LinkPrize]:
    if room.given_up or room.left_out:
        return []
    in_hall = _prize("in_hall", room.in_hall_cents, "First bingo here", _own_status(room))
    if room.notice is None:
        return [in_hall]
    if room.report.parting:
        return [*_own_shares(room, room.notice, room.report.parting), in_hall]
    return [*_pooled(room, room.notice), in_hall]


def _prize(kind: str, cents: int, terms: str, status: str) -> LinkPrize:
    name = {"main": MAIN, "pot": POT, "in_hall": IN_HALL}[kind]
    return LinkPrize.model_validate(
        {"kind": kind, "name": name, "prize_cents": cents, "terms": terms, "status": status}
    )


def _own_status(room: Room) -> str:
    return "won" if room.had_bingo else "estimate" if room.status == "waiting" else "locked"


def _pooled(room: Room, notice: Notice) -> list[LinkPrize]:
    main = pot = "locked" if notice.locked else "estimate"
    if result := notice.result:
        main, pot = "won" if result.wins else "played", "won" if result.pot_won else "played"
    elif room.calls > notice.pot_count:
        pot = "played"
    halls = counted(sum(each.joined for each in notice.pooled), "hall")
    count = "Carries over" if pot == "played" else f"in {notice.pot_count} calls"
    if notice.in_doubt:  # Neither is announced as won, or as there to be won.
        return [
            _prize("main", notice.main_cents, IN_DOUBT, "played"),
            _prize("pot", notice.pot_cents, IN_DOUBT, "played"),
        ]
    return [
        _prize("main", notice.main_cents, f"From {halls}", main),
        _prize("pot", notice.pot_cents, count, pot),
    ]


def _own_shares(room: Room, notice: Notice, parting: Parting) -> list[LinkPrize]:
    """Return the shares of its own sales that a hall plays for when it finishes alone."""
    shares, status = notice.terms.shares_of(room.report.sales_cents), _own_status(room)
    return [
        _prize(kind, cents, "This hall's share", status)
        for kind, cents, is_open in [
            ("main", shares.main_cents, parting.main_open),
            ("pot", shares.pot_cents, parting.pot_open),
        ]
        if is_open
    ]


def _to_win(room: Room) -> dict[str, LinkPrize]:
    return {each.kind: each for each in prizes_of(room) if each.status in ("estimate", "locked")}


def _may_win_more(room: Room) -> bool:
    """Tell whether a new ruling could give the link's prizes to the next bingo here."""
    return bool(room.heard and room.heard.in_doubt and room.report.playing)


def at_stake(room: Room) -> LinkPrize | None:
    """Return the headline: the figure that the next bingo here is for, and what goes with it."""
    prizes = _to_win(room)
    if room.alone and prizes:
        cents = sum(each.prize_cents for each in prizes.values())
        return _prize("in_hall", cents, "For the first bingo here", "locked")
    if main := prizes.get("main"):
        here = prizes.get("in_hall")
        plus = f", plus {spoken_dollars(here.prize_cents)} here" if here else ""
        return main.model_copy(update={"terms": f"Main prize{plus}"})
    if here := prizes.get("in_hall"):
        more = ", perhaps more" if _may_win_more(room) else ""
        return here.model_copy(update={"terms": IN_HALL + more})
    return None


def stake_words(room: Room) -> str:
    """Finish the sentence "We are playing the pattern for"."""
    prizes = _to_win(room)
    worth = {kind: spoken_dollars(each.prize_cents) for kind, each in prizes.items()}
    if room.alone:
        return spoken_dollars(sum(each.prize_cents for each in prizes.values()))
    words = {
        "main": "the {} main prize",
        "pot": f"the {{}} pot within {pot_count_of(room)} calls",
        "in_hall": "{} for the first bingo in this hall",
    }
    stakes = [words[kind].format(amount) for kind, amount in worth.items()]
    return listed([*stakes, "perhaps the link's prizes"] if _may_win_more(room) else stakes)


def result_words(room: Room, result: Result) -> list[str]:
    """Say where the link's prizes were won, in the order of the halls' numbers."""
    if not result.wins:
        return ["The link's main prize has no winner."]
    main = spoken_dollars(sum(win.main_cents for win in result.wins))
    pot = spoken_dollars(sum(win.pot_cents for win in result.wins))
    prizes = f"The {main} main prize " + (f"and the {pot} pot are" if result.pot_won else "is")
    cards = sum(win.cards for win in result.wins)
    if len(result.wins) == 1:
        by = f", by {counted(cards, 'card')}" if cards > 1 else ""
        won = f"{prizes} won {_where(room, result.wins[0])}{by}."
    elif len(result.wins) <= MOST_NAMED:
        split = listed([f"{counted(win.cards, 'card')} {_where(room, win)}" for win in result.wins])
        won = f"{prizes} shared by {split}."
    else:
        own, halls = result.win_of(room.hall), counted(len(result.wins), "hall")
        here = f", with {counted(own.cards, 'card')} here" if own else ""
        won = f"{prizes} shared by {counted(cards, 'card')} in {halls}{here}."
    return [won] if result.pot_won else [won, "The pot carries over."]


def _where(room: Room, win: Win) -> str:
    return "here" if win.hall == room.hall else f"at {room.name_of(win.hall)}"
