"""`workbook mark`: rerun what a class handed in."""
