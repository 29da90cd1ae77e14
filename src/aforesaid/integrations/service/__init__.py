"""The HTTP service.

`guards` turn away requests without the token or over the size, `app` has the routes, `schemas` their shapes, and
`workers` runs inference off the event loop behind bounded queues, and stops what nobody waits for. `server` puts it on
a port.
"""
