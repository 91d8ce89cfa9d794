"""`workbook site`: the workbook as web pages that need no server."""
