"""This subject is the runners' work on the floor, and other sales that are entered late."""
