"""These modules release holds, and show and erase winners' details."""
