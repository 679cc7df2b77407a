"""Records in plain text, as a player would type them. docs/formats.md has the form.

`lines` tells the sorts of line apart, `clauses` parses a go, `goes` turns its clauses into moves,
and `matches` puts it all together. Every word has a part to play, or its line is refused.
"""
