"""The subcommands, by who uses them.

Each is an `add_…` function that declares its arguments, and a `run_…` function that imports what it
needs, so that no subcommand waits for another's libraries to load.
"""

import argparse
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
