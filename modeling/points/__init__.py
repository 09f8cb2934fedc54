"""The point model: from the chances of winning a point to those of a game, a set and a match."""
