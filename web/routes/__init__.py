"""The routes, a blueprint to a topic."""
