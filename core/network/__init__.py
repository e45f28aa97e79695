"""This package holds what the apps share with the server: addresses, connections and websockets."""
