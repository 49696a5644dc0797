"""The porting kit behind `damit check`, `damit serve` and `damit vectors`.

Those commands are its interface; nothing here is for importing.
"""
