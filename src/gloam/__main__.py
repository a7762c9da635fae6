"""`python -m gloam`."""

from gloam.cli import main

main()
