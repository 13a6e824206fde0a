"""Drawings and documents that both the pages and the command need. It knows no Streamlit."""
