"""Everything else is in pyproject.toml."""

import shutil

from setuptools import setup

# setuptools would ship what an earlier install left there, such as a dbt model that has since been removed.
shutil.rmtree("build/lib", ignore_errors=True)
setup()
