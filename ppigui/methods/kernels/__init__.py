"""Bits and vectors, for use inside compiled loops."""
