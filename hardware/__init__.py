"""The panel: keys, screens and the display."""
