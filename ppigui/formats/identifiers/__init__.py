"""Files and columns of gene names."""
