"""Game records: reading, checking, writing and telling them. docs/records.md has the format."""
