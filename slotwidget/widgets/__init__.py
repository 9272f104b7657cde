"""The notebook host: thin anywidget adapters for the screens."""
