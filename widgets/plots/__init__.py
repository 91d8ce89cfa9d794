"""Drawing: the house style, the canvas, and the marks that figures share."""

from widgets.plots.marks import *
