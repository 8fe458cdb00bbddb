"""Verifying a game file from its bytes, for `pbem verify` and for the page alike."""
