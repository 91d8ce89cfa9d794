"""The one host behind every explorer: controls, state, drawing and the notebook widget."""
