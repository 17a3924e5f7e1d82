"""The database: tables, migrations, backups, and pub/sub between processes."""
