"""This module limits a process on Windows, which does that through a job object."""

import win32api
import win32job


def join_job(limits: int, memory_bytes: int = 0) -> None:
    """Put this process, and any that it starts, under those limits for as long as it lives."""
    job = win32job.CreateJobObject(None, "")
    kind = win32job.JobObjectExtendedLimitInformation
    terms = win32job.QueryInformationJobObject(job, kind)
    terms["BasicLimitInformation"]["LimitFlags"] = limits
    terms["ProcessMemoryLimit"] = memory_bytes
    win32job.SetInformationJobObject(job, kind, terms)
    win32job.AssignProcessToJobObject(job, win32api.GetCurrentProcess())
    job.Detach()  # Windows closes it when the process ends.


def limit_memory(most_bytes: int) -> None:
    join_job(win32job.JOB_OBJECT_LIMIT_PROCESS_MEMORY, most_bytes)
