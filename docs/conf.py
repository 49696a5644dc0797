"""How Sphinx builds the manual: `nox -s docs`."""

import sys
from pathlib import Path

import damit

sys.path.insert(0, str(Path(__file__).parent / "_extensions"))

project = "damit"
release = damit.__version__

extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx.ext.viewcode",
    "example_pictures",
    "public_names",
    "rulebook",
]
exclude_patterns = ["examples"]

myst_heading_anchors = 4  # the anchors that a repository's own view of Markdown has
highlight_language = "none"

default_role = "py:obj"
add_module_names = False
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "signature"
maximum_signature_line_length = 80
napoleon_use_ivar = True
python_use_unqualified_type_names = True
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_title = f"damit {release}"
html_static_path = ["_static"]
html_css_files = ["wide.css"]
html_show_copyright = False
html_copy_source = False
