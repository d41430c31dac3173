"""The command line and the daemon, which builds the parts and joins them."""
