"""The Python behind the commands in scripts/, which put the built tools on the PATH."""
