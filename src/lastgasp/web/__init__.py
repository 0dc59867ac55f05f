"""The browser's shell around the table."""
