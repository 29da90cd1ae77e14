"""All that is said of one thing: `wording` finds a name in text, and `following` takes the links from there."""
