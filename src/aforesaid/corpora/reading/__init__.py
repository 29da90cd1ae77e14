"""One reader a format. Each fills a Draft, which turns word positions into character ranges."""
