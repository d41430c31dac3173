"""Values as the JSON that routes send. Nothing is decided here."""
