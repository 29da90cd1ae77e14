"""What speech recognisers return: a table of their JSON layouts, one reader for it, and whisper.cpp's text."""
