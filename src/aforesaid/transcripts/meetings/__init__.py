"""The transcripts that meeting tools save as documents."""
