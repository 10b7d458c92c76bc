"""The functions that users call. The command line calls nothing else."""
