"""Simulated typists, and the measures taken of them."""
