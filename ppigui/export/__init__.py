"""The report, the methods paragraph, named figures and files for other programs."""
