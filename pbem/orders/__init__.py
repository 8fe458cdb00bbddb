"""From text to checked choices: the same for `check`, `seal` and `resolve`. It needs no key."""
