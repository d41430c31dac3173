"""What players choose to do: their actions and their events."""
