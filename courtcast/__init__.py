"""courtcast for programs and notebooks: frames and figures from a warehouse, and forecasts back into it.

`__init__.pyi` lists them. Each is imported when it is first used, so that importing the package costs nothing.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
