"""The session, and its background work."""
