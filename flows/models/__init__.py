"""Choosing, fitting, storing and using models."""
