"""A table, whatever hosts it. Nothing here uses sockets, SQL, threads or processes."""
