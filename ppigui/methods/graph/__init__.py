"""Graph algorithms that several methods share."""
