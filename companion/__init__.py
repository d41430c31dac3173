"""The game itself: rules, storage, words and the daemon that joins them."""
