"""Results to sentences, tables, charts and pages. Nothing is estimated here."""
