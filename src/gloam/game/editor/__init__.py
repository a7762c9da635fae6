"""The GM's tools. Each works out the command that a gesture stands for, or None if it changes nothing."""
