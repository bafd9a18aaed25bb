from tests.operators import root as root
