"""Speed tricks. Each gives what a plain definition in `_rules` gives, and a port needs none."""
