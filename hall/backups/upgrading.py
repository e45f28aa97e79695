"""This module backs up a hall before its tables are upgraded."""

from django.db import connection

from core import clock
from hall.backups.folder import file_name, mark_of, own_folder
from hall.backups.writing import write_backup


def back_up_before_migrating() -> None:
    """Write a backup into the data folder, as the hall's choice of folder cannot be read yet.

    The tables are still an earlier release's, so they are asked in plain SQL.
    """
    if "hall_auditentry" not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT hash FROM hall_auditentry ORDER BY number LIMIT 1")
        first = cursor.fetchone()
    if first:
        write_backup(own_folder() / file_name(mark_of(first[0]), clock.now(), "upgrade"))
