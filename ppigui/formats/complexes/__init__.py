"""Lists of complexes and of pathways."""
