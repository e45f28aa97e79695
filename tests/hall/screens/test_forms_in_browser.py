from playwright.sync_api import expect


def begin(page):
    page.get_by_role("button", name="Add a product").click()
    page.get_by_label("Name").fill("<b>Mini</b>")
    return page.get_by_role("button", name="Save")


def keys_of(screen):
    return [request.headers["idempotency-key"] for request in screen.requests]


def test_a_form_is_sent_as_typed_json_and_keeps_what_was_refused(screen):
    page = screen.page
    save = begin(page)
    price = page.get_by_label("Price")
    price.fill("1.005")
    save.click()
    expect(price).to_have_accessible_description(
        "For one. That can be read two ways. Type 1005, or 1.00."
    )
    assert screen.requests == []

    price.fill("$1,019.9")
    page.get_by_label("Limited").check()
    page.get_by_label("9", exact=True).check()
    for colour in ("pink", "tan"):
        page.get_by_text("Add a page").click()
        page.get_by_label("Colour").last.select_option(colour)
    page.get_by_text("Remove").first.click()
    screen.will_refuse("bad_input", "Check it.", fields={"pages.0.colour": "Out of stock."})
    save.click()
    expect(page.get_by_label("Colour")).to_have_accessible_description("Out of stock.")
    expect(price).to_have_value("$1,019.9")
    assert screen.requests[0].post_data_json == {
        "name": "<b>Mini</b>",
        "price": {"cents": 101990},
        "share_bp": 1250,
        "faces": 6,
        "note": None,
        "limited": True,
        "most": 3,
        "sizes": [9],
        "pages": [{"colour": "tan"}],
    }

    screen.will_answer(name="<b>Mini</b>")
    save.click()
    expect(page.locator(".toast")).to_have_text("Added <b>Mini</b>.")


def test_a_double_press_and_a_dropped_network_use_one_key_until_it_is_settled(screen):
    page = screen.page
    save = begin(page)
    screen.will_drop(4 + 4)
    page.clock.install()
    save.dblclick()
    screen.until(lambda: page.clock.run_for(500) or len(screen.answers) == 1)
    for _ in range(3):
        page.keyboard.press("Escape")
    expect(page.get_by_role("dialog", name="Finding out")).to_contain_text("not answering")
    screen.will_answer(done=False, own=False, answer=None)
    screen.until(lambda: page.clock.run_for(500) or not screen.answers)
    expect(page.get_by_role("alert")).to_contain_text("did not go through")
    screen.will_answer(name="Mini")
    save.click()
    expect(page.locator(".toast")).to_have_text("Added Mini.")
    first, *_, second = keys_of(screen)
    assert keys_of(screen)[:4] == [first] * 4
    assert screen.requests[-2].post_data_json == {"key": first, "withdraw": True}
    assert second != first


def test_a_failure_after_the_commit_is_found_to_be_done(screen):
    screen.will_refuse("database_unavailable", "The records cannot be reached.", 503)
    screen.will_answer(done=True, own=True, answer={"name": "Mini"})
    begin(screen.page).click()
    expect(screen.page.locator(".toast")).to_have_text("Added Mini.")
    assert screen.requests[1].post_data_json == {"key": keys_of(screen)[0], "withdraw": False}


def test_a_wrong_pin_keeps_the_approval_open(screen):
    page = screen.page
    approvers = [{"username": "chair", "name": "Chairperson"}]
    screen.will_refuse("approval_needed", "Ask.", 403, details={"approvers": approvers})
    screen.will_refuse("approval_refused", "Wrong PIN.", 403)
    screen.will_answer(name="Book")
    page.get_by_role("button", name="Retire").click()
    page.get_by_role("dialog").get_by_role("button", name="Retire").click()
    page.get_by_label("PIN").press_sequentially("1111\n")
    expect(page.get_by_role("alert")).to_have_text("Wrong PIN.")
    page.keyboard.type("2468\n")
    expect(page.locator(".toast")).to_have_text("Retired Book.")
    assert screen.requests[-1].method == "DELETE"
    assert screen.requests[-1].post_data_json == {"approval": {"username": "chair", "pin": "2468"}}


def test_an_opener_fills_its_dialog_and_a_401_leads_to_sign_in(screen):
    page = screen.page
    page.get_by_role("button", name="Edit").click()
    expect(page.get_by_label("Price")).to_have_value("8.00")
    screen.will_refuse("sign_in_needed", "Sign in first.", 401)
    page.get_by_role("button", name="Save").click()
    page.wait_for_url("**/sign-in/?next=%2F")
    assert [(each.method, each.url[-12:]) for each in screen.requests] == [("PUT", "/products/7/")]


def test_amounts_are_parsed_exactly(screen):
    def read(reader, typed):
        script = f"async all => all.map((await import('/static/hall/js/money.js')).{reader})"
        return dict(zip(typed, screen.page.evaluate(script, list(typed)), strict=True))

    amounts = {
        **{"19.99": 19_99, "1.1": 1_10, ".05": 5, "$1,234": 1234_00, "-0.29": -29, "0": 0},
        **{"8,5": 8_50, "1,23": 1_23, ",5": 50, "8,50 $": 8_50, "$ 8": 8_00, "-$5": -5_00},
        **dict.fromkeys(["1 000,50", "1\u202f000,50\xa0$", "1,000.5", "1.000,50"], 1000_50),
        **dict.fromkeys(["", ".", "$", "1e3", "1.234", "0,500", "1,2,3", "12,34.5", "8 50"]),
        **dict.fromkeys(["1,000,50", "1234,567", "$8$", "8$50", "--5", "5%", "1 000,500"]),
    }
    assert read("parseCents", amounts) == amounts
    rates = {"12,5 %": 12_50, "50": 50_00, "12,500": None, "$5": None, "5%%": None}
    assert read("parseBasisPoints", rates) == rates
    advice = {"1.250": "That can be read two ways. Type 1250, or 1.25."}
    assert read("amountAdvice", advice) == advice
