"""Centralities, a summary of the network, and shortest paths. Weights are not used."""
