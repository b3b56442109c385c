"""The run that is shown: its gallery, its table and the selected complex."""
