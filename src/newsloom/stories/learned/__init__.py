"""The default method: a learned decision on how an item compares with whole stories."""
