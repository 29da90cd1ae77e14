"""One file a format. Each has `matches(source)`, a quick look at the content, and `read(source)`."""
