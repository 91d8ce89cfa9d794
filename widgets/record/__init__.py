"""The record of learning: what a student has done, kept in their own folder and nowhere else."""
