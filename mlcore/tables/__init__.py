"""Tables: reading them, and preparing their columns for a learner."""
