"""What the apps share with the server: its addresses, its connections and its websockets."""
