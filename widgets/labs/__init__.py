"""The labs: one module of checked steps for each, with its solutions in `solutions`."""
