"""The printed records of depositions, hearings and earnings calls."""
