"""The databases that the miner runs in, behind one protocol."""
