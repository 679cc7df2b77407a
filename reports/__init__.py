"""Tallies to tables with intervals, tables to charts, charts to PDF, PNG and SVG."""
