"""The reports, one to a module. Each registers itself with `reports.framework.report`."""
