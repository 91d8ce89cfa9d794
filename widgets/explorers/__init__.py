"""The explorers, one module for each lecture."""
