"""All that is kept on disk: the database, records, backups, recovery and migrations."""
