"""Notebooks as a static web site, in which the widgets stay live."""
