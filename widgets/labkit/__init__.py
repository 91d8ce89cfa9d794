"""What a lab is made of: checked steps, and figures that run the student's code."""

from widgets.labkit.steps import Step, step
from widgets.labkit.watching import watch

__all__ = ["Step", "step", "watch"]
