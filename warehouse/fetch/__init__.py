"""Downloading from the two live sources. Nothing else in courtcast uses the network."""
