"""Tables, frames and files as rows of (tid, item)."""
