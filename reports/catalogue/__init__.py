"""Every module here is imported by name, and registers its reports with `@report`."""
