"""Fitting the completion model to turns and people's rewrites of them."""
