"""Worked tables, one module for each lecture. Lectures, drills and keys all use these."""
