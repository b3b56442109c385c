"""Opening a network, with a preview where its file is ambiguous."""
