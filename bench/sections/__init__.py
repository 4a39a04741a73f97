"""The sections of scripts/bench, one to a module."""
