"""Boxes as files: reading and writing them, and the shelf that holds them."""

from companion.boxes.files import LARGEST_BOX
from companion.boxes.included import edition_box
from companion.boxes.names import CardNames
from companion.boxes.shelf import Shelf, box_from_table, read_box_file, shipped_box
from companion.boxes.writing import box_to_table, box_to_toml

__all__ = [
    "LARGEST_BOX",
    "CardNames",
    "Shelf",
    "box_from_table",
    "box_to_table",
    "box_to_toml",
    "edition_box",
    "read_box_file",
    "shipped_box",
]
