"""The unknown opponent: a population of styles, and telling them apart by what they show."""
