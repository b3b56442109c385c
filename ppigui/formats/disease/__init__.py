"""Disease genes, and evidence that genes are associated."""
