"""Keys, commitments, envelopes and draws. docs/seals.md is their specification."""
