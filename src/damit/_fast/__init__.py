"""Speed tricks, of which a port needs none.

Each gives what its plain definition gives. That of the legal actions is in `_rules`, and those of
the quick constructors and readers are in `_model`.
"""
