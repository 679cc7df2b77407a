"""Game records: reading, checking, writing and telling them. docs/formats.md has the format."""
