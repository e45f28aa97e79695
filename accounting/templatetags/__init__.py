"""These template tags lend this app's records to the pages of the apps below it."""
