"""These selectors read players' accounts, devices and dealt faces."""
