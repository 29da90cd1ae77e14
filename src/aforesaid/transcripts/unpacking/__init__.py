"""From bytes to text: encodings, Word files, zip archives and folders."""
