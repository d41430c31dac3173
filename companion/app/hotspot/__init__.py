"""The companion's own Wi-Fi, through NetworkManager."""
