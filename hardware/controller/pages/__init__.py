"""What up and down turn through between turns."""
