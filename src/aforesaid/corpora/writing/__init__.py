"""One writer a format. Each starts from a Grid, which turns character ranges into word positions."""
