"""Measuring bots and games."""
