"""The text, title, date and attachments of PDF, Word and mail files."""
