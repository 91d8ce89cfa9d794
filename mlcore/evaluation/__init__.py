"""How good a hypothesis is: error measures and validation."""
