import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_maps():
    """A folder of other people's maps, which the project cannot ship."""
    folder = os.environ.get("GLOAM_TEST_MAPS")
    if not folder:
        pytest.skip("Set GLOAM_TEST_MAPS to a folder of real maps.")
    return Path(folder)
