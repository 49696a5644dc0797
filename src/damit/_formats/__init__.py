"""JSON text, and the documents that are stored as it."""
