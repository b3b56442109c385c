"""From a pull-down, a hit list or two networks to findings: a table, figures and a methods paragraph."""
