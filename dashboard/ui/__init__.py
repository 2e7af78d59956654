"""The session's binding to Streamlit, shared components, and a folder for each group of pages."""

import gc

# At the usual 700, collections take a third of the time to open a large dataset.
gc.set_threshold(20_000)
