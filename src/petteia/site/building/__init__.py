"""Builds the folder of static files."""
