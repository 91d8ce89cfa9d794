"""The solution of each lab step. Like the student's own, they use only numpy and each other."""
