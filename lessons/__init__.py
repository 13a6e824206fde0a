"""The lessons: each turns settings into frames, with no Streamlit."""
