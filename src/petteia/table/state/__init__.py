"""One table as data, and the edits that people make to it. No I/O."""
