"""What each command does. A handler checks, changes the world, settles it, and tells what happened."""
