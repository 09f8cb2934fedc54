"""Quick answers from a published warehouse. Nothing here uses Prefect, dbt or Great Expectations.

The modules in `__init__.pyi` are imported when first used, so that a command loads only the libraries that it needs.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
