"""This app wires the others together: settings, addresses, the server and the command."""
