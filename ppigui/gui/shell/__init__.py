"""The frame of the window, which puts every other part together."""
