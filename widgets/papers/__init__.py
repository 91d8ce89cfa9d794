"""Exam papers: choosing their questions, and printing them with their keys."""
