"""Training and export: the only code that imports Sockeye or PyTorch."""

import sys
from importlib.util import find_spec

from bunsu.errors import BunsuError

# Sockeye's last release pins PyTorch and NumPy versions that it does not need, so it is installed without them.
SOCKEYE = "sockeye==3.1.34"


def require_sockeye() -> None:
    pip = f"{sys.executable} -m pip install"
    commands = {"torch": f"{pip} torch filelock matplotlib", "sockeye": f"{pip} --no-deps {SOCKEYE}"}
    if missing := [command for module, command in commands.items() if not find_spec(module)]:
        raise BunsuError(f"this command needs Sockeye and PyTorch. Run: {' && '.join(missing)}")
