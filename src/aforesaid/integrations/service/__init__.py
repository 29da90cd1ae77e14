"""The HTTP service.

`guards` turn away requests without the token or over the size, `app` has the routes, `pages` those of the front page,
`schemas` their shapes, and `workers` runs inference off the event loop behind bounded queues, and stops what nobody
waits for. `server` puts it on a port.
"""
