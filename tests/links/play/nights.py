"""One real hall in a linked game, as its host or as a member, with the other halls scripted."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

from hall.setup_review import as_one_edit
from links.books.rules.lines import LinkPot
from links.halls import HOST
from links.play.messages import Bingo, Notice, Report, game_number
from links.play.rules import host
from links.play.rules.results import calls_in
from tests.links.program.programs import NAME, add_linked_game
from tests.links.support import TERMS, bring_back, cut_off, hear, host_a_link, join_a_link, sent
from tests.support.hall import MONDAY

NUMBER = game_number(MONDAY, 19 * 4)  # The evening's first, whether or not there was a matinee.
STARTS_AT = datetime.combine(MONDAY, time(19), ZoneInfo("America/Toronto"))
TOPIC = f"game:{NUMBER}"
# Forty sheets are $4,000, and a line can be had in five calls.
LINE_TERMS = TERMS.model_copy(update={"pattern": "One Line", "price_cents": 100_00, "pot_count": 5})
FACE_1 = [1, 16, 31, 46, 61]
FACE_2 = [6, 21, 36, 51, 66]


class Night:
    def __init__(self, hall, link, sheets):
        self.hall, self.link = hall, link
        with as_one_edit():  # Its review takes a second, and has tests of its own.
            add_linked_game(hall, link)
        if sheets is not None:
            self.open(sheets)

    def open(self, sheets):
        hall = self.hall
        hall.open()
        hall.game_id = hall.listed(NAME)["id"]
        self.receipts = [hall.sell(NAME, sheets)] if sheets else []

    @property
    def state(self):
        return self.hall.caller.get(self.hall.in_game("link/"))

    def do(self, step, who=None, **body):
        return (who or self.hall.manager).post(self.hall.in_game(f"link/{step}/"), **body)

    def no_bingo(self):
        return self.do("no-bingo", self.hall.caller, stop=self.state["stop"])

    def win(self, *faces):
        for face in faces:
            self.hall.claim(face, self.receipts)
        return self.hall.close_part()

    @property
    def slips(self):
        """Each slip that is not cancelled: its amount, and what holds it."""
        closings = self.hall.caller.get(self.hall.in_game("closings/"))
        numbers = [n for each in closings for won in each["winnings"] for n in won["slips"]]
        prizes = [self.hall.paymaster.get(f"prizes/{number}/") for number in numbers]
        return [(prize["amount_cents"], sorted(prize["holds"])) for prize in prizes]


class Hosting(Night):
    """This hall hosts. North is hall 2, and South, if it plays, is hall 3."""

    def __init__(self, hall, sheets=60, sales=(4_000_00,)):
        names = ["North", "South"][: len(sales)]
        super().__init__(hall, host_a_link(*names, terms=LINE_TERMS), sheets)
        self.reports = {n: Report(sales_cents=cents) for n, cents in enumerate(sales, start=2)}

    @property
    def notice(self):
        return sent(self.link, "game:", Notice)[TOPIC]

    def says(self, hall, **changes):
        self.reports[hall] = self.reports[hall].but(**changes)
        hear(self.link, hall, TOPIC, self.reports[hall])

    def begin(self):
        self.hall.start(NAME)
        for hall in self.reports:
            self.says(hall, ready=True)
        self.do("lock")
        return self

    def all_show(self):
        for hall, report in self.reports.items():
            if not report.parting:
                self.says(hall, log=self.notice.log)

    def pass_the_count(self):
        stop = self.notice.stop
        for hall in stop.waiting if stop and not stop.halls else ():
            self.no_bingo() if hall == HOST else self.has_none(hall)

    def call(self, balls):
        for ball in balls:
            self.pass_the_count()
            self.hall.call([ball])
            self.all_show()

    def shouts(self, hall):
        self.says(hall, shouts=self.reports[hall].shouts + 1, shouting=True)

    def has_none(self, hall):
        self.says(hall, shouting=False, answered=self.notice.stop.number)

    def closes(self, hall, cards=1):
        report = self.reports[hall]
        shouts = report.shouts + (not report.shouting)
        bingo = Bingo(call=calls_in(report.log), cards=cards, shout=shouts)
        self.says(hall, shouts=shouts, shouting=False, playing=False, bingo=bingo)


class Following(Night):
    """This hall is number 2. Its host, Central, plays by the real rules and sold $6,000."""

    def __init__(self, hall, sheets=40, province="ontario"):
        super().__init__(hall, join_a_link(terms=LINE_TERMS, province=province), sheets)
        self.central = Report(sales_cents=6_000_00)
        self.notice = Notice(
            number=NUMBER,
            business_date=MONDAY,
            starts_at=STARTS_AT,
            terms=LINE_TERMS,
            province=province,
            pot=LinkPot(cents=0, count=LINE_TERMS.pot_count),
        )
        self.connected, self.last_heard = True, None

    @property
    def report(self):
        return sent(self.link, "game:", Report).get(TOPIC)

    def host(self, decide=lambda notice: notice, *, stopped=False, **changes):
        """The host hears this hall if it can, makes these changes to its own room, and answers."""
        self.central = self.central.but(**changes)
        self.last_heard = self.report if self.connected else self.last_heard
        reports = {HOST: self.central} | ({2: self.last_heard} if self.last_heard else {})
        peers = [host.Peer(HOST, "Central"), host.Peer(2, "This hall", self.connected)]
        known = host.Known(peers, reports, stopped=stopped)
        self.notice = host.next_notice(decide(host.next_notice(self.notice, known)), known)
        if self.connected:
            hear(self.link, HOST, TOPIC, self.notice)

    def begin(self):
        self.host(ready=True)
        self.hall.start(NAME)
        self.host(host.lock)
        return self

    def pass_the_count(self):
        stop = self.notice.stop
        if stop and not stop.halls:
            if 2 in stop.waiting and self.connected:
                self.no_bingo()
            self.host(answered=stop.number)

    def call(self, lines):
        for line in lines:
            self.pass_the_count()
            self.host(log=(*self.central.log, line))

    def host_has_none(self):
        self.host()
        self.host(answered=self.notice.stop.number)

    def host_closes_its_own(self):
        bingo = Bingo(call=calls_in(self.central.log), cards=1, shout=1)
        self.host(shouts=1, playing=False, bingo=bingo)

    def part_before_hearing_of_its_win(self):
        self.call([75, *FACE_1])
        self.win(1)
        self.host_has_none()
        self.cut_off()
        self.host(host.award)
        self.do("alone")

    def cut_off(self):
        self.connected = False
        cut_off(self.link)

    def bring_back(self):
        self.connected = True
        bring_back(self.link)
        self.host()
        self.host()
