"""An answer's pictures. Each is laid out once, as shapes that any host can draw."""
