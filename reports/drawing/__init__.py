"""Documents to pictures and files: charts, pages, PDF, PNG, SVG and CSV."""
