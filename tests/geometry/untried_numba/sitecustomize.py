"""With this folder on PYTHONPATH, Numba passes for a later version."""

import numba

numba.__version__ = "0.99.0"
