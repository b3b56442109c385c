"""The statistics of pull-downs, hit lists, fold changes and two conditions."""
