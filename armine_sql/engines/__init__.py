"""The databases that the miner runs in, each in a folder: its dialect, engine and script."""
