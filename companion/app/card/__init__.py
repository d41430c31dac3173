"""The companion on its card image, where there is no terminal and only the panel can speak."""
