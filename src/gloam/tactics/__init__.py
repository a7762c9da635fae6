"""Answers to "where could I hide?" and its kin, worked out by the rules that judge the play itself."""
