"""From the network's scores to entities and links, in NumPy, one window at a time and without looking ahead."""
