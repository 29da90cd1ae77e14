"""What all the families do to speech: find its speakers, read its times, join its pieces and drop its markup."""
