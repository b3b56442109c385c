"""Bytes, text, tables and markup, which every format is read through."""
