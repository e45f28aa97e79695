"""This runs one step for the installer, the service or a shortcut, on the installed hall."""

import os
import sys

from bingohall.windows import plan


def _install(step: list[str]) -> None:
    from bingohall.windows import installing, system

    match step:
        case ["prepare", port]:
            installing.prepare(int(port))
        case ["start", port]:
            installing.start(int(port))
        case ["code"]:
            print(installing.setup_code() or "", end="")
        case ["stop"]:
            system.stop_service()
        case ["remove"]:
            installing.remove()
        case _:
            sys.exit("This is for the installer. The hall's own commands are in bingohall.cmd.")


def main(step: list[str]) -> None:
    # Windows allows a service 30 seconds to report, on a PC that is busy booting. So it loads
    # nothing of Django.
    from bingohall.windows import service, shortcuts

    os.environ["DJANGO_SETTINGS_MODULE"] = "bingohall.settings"
    os.environ["BINGOHALL_DATA_DIR"] = str(plan.data_folder())
    match step:
        case ["service", port]:
            service.run(int(port))
        case ["serve", port, stop_event]:
            service.serve(int(port), int(stop_event))
        case ["open", port]:
            shortcuts.open_hall(int(port))
        case ["set-up", port]:
            shortcuts.open_set_up(int(port))
        case ["practise"]:
            shortcuts.practise()
        case _:
            try:
                _install(step)
            except Exception as error:  # The installer has room for a sentence, not a traceback.
                sys.exit(getattr(error, "message", f"{type(error).__name__}: {error}"))


main(sys.argv[1:])
