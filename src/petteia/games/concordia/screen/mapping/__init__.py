"""Turns any map's cities and lines into a drawing: coast, routes, provinces, names and spots."""
