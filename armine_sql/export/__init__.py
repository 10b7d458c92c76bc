"""Write the rows of a SELECT as CSV, JSON, Parquet or a workbook."""
