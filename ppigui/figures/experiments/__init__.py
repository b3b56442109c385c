"""Charts of pull-downs, hit lists and two conditions."""
