"""The session's binding to Streamlit, shared components, and a folder for each group of pages."""

from safecity.workspace.preloading import IMPORTING

with IMPORTING:
    import safecity.workspace.session  # noqa: F401
