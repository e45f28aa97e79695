"""This package shows how the background jobs are doing, and lets a manager run one."""
