"""Side prizes are good neighbour, King or Queen, Player of the Event and second chance."""
