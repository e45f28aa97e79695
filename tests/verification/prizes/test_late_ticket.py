from floor.live.selectors.snapshot import build_snapshot


def test_a_pot_won_by_a_late_ticket_is_announced_until_the_next_ball(hall):
    hall.open()
    hall.indicator(9)
    ticket = hall.sell("Loonie Pot Ticket", book_receipt=hall.sell()["code"])
    hall.start("Page 2")
    hall.call("1 16 31 46 9 61")
    claim = hall.claim(1)
    hall.close_part()
    hall.play("Page 2")
    hall.start("Lightning")
    hall.call("5")
    hall.wait(5)
    proof = {"receipts": [ticket["code"]], "ticket_signed": True}
    hall.caller.post(f"claims/{claim['id']}/late-ticket/", **proof)

    snapshot = build_snapshot()
    assert snapshot.result is None, "The room must not think that Lightning is won."
    assert [(each.pot, each.each_cents) for each in snapshot.late_win.shares] == [
        ("loonie", 100_00)
    ]
    assert hall.caller.get("console/")["cue"]["say"][:2] == [
        "A winner on Page 2 has shown their ticket.",
        "The Loonie is won: one winner, $100.",
    ]
    hall.wait(5)
    hall.call("6")
    assert build_snapshot().late_win is None
