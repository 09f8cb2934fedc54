"""The demo: a simulated tour, written in the real layouts so that it passes through the real readers."""

from courtcast.demo.settings import DemoSettings
from courtcast.demo.write import write_demo

__all__ = ["DemoSettings", "write_demo"]
