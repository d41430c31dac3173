"""The menu and all that it opens."""
