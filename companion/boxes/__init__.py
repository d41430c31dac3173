"""Boxes as files, and the ones that ship with the companion."""

from companion.boxes.editions import edition_box

__all__ = ["edition_box"]
