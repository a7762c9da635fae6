"""Answers to tactical questions."""
