"""Tables, frames and files of any shape, as rows with a basket key and an item."""
