"""The narration and the waits between it, as screens."""
