"""Reading what earlier releases stored. No other code knows an old format."""


def has_checksums(database_format: int) -> bool:
    """From format 3 on, the tables are today's."""
    return database_format >= 3
