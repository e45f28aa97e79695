"""These pure rules work out a link's prizes, each hall's line, and a statement."""
