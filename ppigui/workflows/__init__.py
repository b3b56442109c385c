"""Whole jobs that the window, the commands and the API share."""
