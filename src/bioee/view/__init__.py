"""Pictures of annotated documents: an offline HTML page, and the same in a notebook."""

from bioee.view.notebook import Picture, show
from bioee.view.page import render_page

__all__ = ["Picture", "render_page", "show"]
