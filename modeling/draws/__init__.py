"""Knockout draws: their shape, and the chance of reaching each round."""
