"""The `bingohall` command, killed just as it is about to run the SQL that CUT_BEFORE matches."""

import os
import re

import psutil
from django.db.backends.signals import connection_created

from bingohall.cli import main


def kill_the_server(installation, before):
    server = installation.start("serve", "--port", "0", module=__name__, CUT_BEFORE=before)
    server.wait_for("Cut short")
    server.popen.wait()


def cut(execute, sql, parameters, many, context):
    if re.search(os.environ["CUT_BEFORE"], f"{sql} {parameters}"):
        print("Cut short", flush=True)
        psutil.Process().kill()
    return execute(sql, parameters, many, context)


def watch(connection, **_signal):
    connection.execute_wrappers.append(cut)


if __name__ == "__main__":
    connection_created.connect(watch)
    main()
