"""Fitting the ensemble method to known complexes, and scoring it on those that it did not see."""
