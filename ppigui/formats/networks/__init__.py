"""Networks: a module for each format, and the rules that they share."""
