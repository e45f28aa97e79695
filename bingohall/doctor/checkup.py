"""This module runs every check, from outside the server or from inside it."""

import sqlite3

from django.db import Error, connection

from bingohall.doctor import disks, ports, records, rules
from bingohall.doctor.certificate import certificate
from bingohall.doctor.findings import Finding
from bingohall.doctor.links import links
from bingohall.server.last_start import Start


def from_outside(start: Start) -> list[Finding]:
    answer, database = ports.call(start), records.database()
    running, findings = bool(answer.health), [database]
    if database.state == "good":
        try:
            findings += _of_the_hall(start, running, answer.health.get("clock") == "degraded")
        except Error as error:
            findings = [records.unreadable(error)]
    return [*findings, *_of_the_pc(start, answer.finding, running)]


def from_inside(start: Start) -> list[Finding]:
    return [*_of_the_hall(start, True), *_of_the_pc(start, ports.while_running(start), True)]


def _of_the_hall(start: Start, running: bool, clock_in_doubt: bool = False) -> list[Finding]:
    return [
        records.clock(server_doubts=clock_in_doubt),
        disks.backups(running=running),
        disks.second_disk(running=running),
        *links(start, running=running),
    ]


def _of_the_pc(start: Start, of_ports: Finding, running: bool) -> list[Finding]:
    findings = [disks.own_disk(), certificate(start, running=running), of_ports]
    if connection.vendor == "sqlite":
        findings.append(rules.sqlite_version(sqlite3.sqlite_version_info))
    return findings
