"""Dialogs, for decisions."""
