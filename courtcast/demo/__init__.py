"""The demo: a simulated tour, written in the real layouts so that it passes through the real readers."""
