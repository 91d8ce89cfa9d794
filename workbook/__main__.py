"""`python -m workbook`: the command, which in a clone first makes the environment that it needs."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("workbook: This needs Python 3.11 or later, and this is " + sys.version.split()[0])

from workbook import environment

tests = sys.argv[1:2] == ["test"]
if environment.is_needed(tests):
    sys.exit(environment.run_inside(sys.argv[1:], tests))
else:
    from workbook.cli import main

    sys.exit(main())
