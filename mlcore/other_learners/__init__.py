"""The small learners of lectures 3 and 22."""
