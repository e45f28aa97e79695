"""This subject releases prizes that are held, and looks after winners' personal details."""
