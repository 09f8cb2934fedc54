"""Great Expectations suites, and the gate that runs them. The library takes seconds to import, so that is put off."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
