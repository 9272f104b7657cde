"""An answer's four pictures. Each is laid out once, as shapes that any host can draw."""
