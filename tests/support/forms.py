"""Working a page's buttons and dialogs in a browser."""


def press(page, name):
    button = page.get_by_role("button", name=name, exact=True).last
    button.wait_for()
    page.wait_for_load_state()  # A button is on the page before the script that works it.
    button.click()


def fill_in(page, button, **typed):
    """The open dialog. An underscore in a label stands for a space."""
    dialog = page.get_by_role("dialog")
    for label, text in typed.items():
        control = dialog.get_by_label(label.replace("_", " "), exact=True)
        if control.evaluate("control => control.matches('select')"):
            control.select_option(label=text)
        else:
            control.fill(text)
    dialog.get_by_role("button", name=button).click()
