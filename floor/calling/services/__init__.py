"""These modules hold the commands that a caller or manager gives during play."""
