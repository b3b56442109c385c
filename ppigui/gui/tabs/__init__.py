"""A module or package for each tab."""
