title: Simple Linear Regression
author: ""
exclude_patterns: [".*"]

execute:
  execute_notebooks: force # the stored notebooks hold no figures and no demos
  timeout: 600
  stderr_output: warn

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath, smartquotes]

# tools/extension/repository.py fills in the URL and the branch, so a fork needs no edit.
repository: {url: "", path_to_book: ""}
launch_buttons: {binderhub_url: "https://mybinder.org", notebook_interface: jupyterlab}

latex: {use_jupyterbook_latex: false}

sphinx:
  local_extensions: {tools.extension: .}
  recursive_update: true
  config:
    # Jupyter Book's own list, less those that would put unused scripts on every page.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx_book_theme
      - sphinx_comments # Jupyter Book always configures it
      - sphinx_copybutton
      - sphinx_external_toc
      - tools.extension
    include_patterns: ["book/*"]
    language: en
    html_secnumber_suffix: "\u2002"
    numfig: false # tools/numbering.py writes the numbers into the source

    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
    nb_mime_priority_overrides: [[html, text/html, 5], [html, text/markdown, 6]]
    nb_render_markdown_format: myst
    nb_render_text_lexer: none

    autodoc_default_options: {exclude-members: "cells, table"}
    autodoc_member_order: bysource
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    default_role: literal
    napoleon_use_ivar: true
    toc_object_entries: false

    mathjax_path: mathjax/tex-chtml-full.js
    mathjax3_config:
      chtml: {matchFontHeight: false, scale: 1.05}
      options: {menuOptions: {settings: {inTabOrder: false}}}
      # Without `noundefined`, an unknown command is an error that the tests can see.
      tex: {packages: {"[-]": [noundefined]}}

    templates_path: [book/_templates]
    html_static_path: [book/_static]
    html_css_files: [book.css, [print.css, {media: print}]]
    html_js_files: [[book.js, {defer: defer}], [paper.js, {defer: defer}]]
    html_favicon: book/_static/favicon.svg
    html_show_copyright: false
    html_use_index: false
    html_domain_indices: false
    html_context: {default_mode: auto} # else a console error on every page
    html_sidebars:
      "**": [navbar-logo.html, search-button-field.html, sbt-sidebar-nav.html, pdf-link.html]
    html_theme_options:
      navbar_persistent: [] # else the phone menu does not open
      footer_content_items: []
      use_fullscreen_button: false
      back_to_top_button: false # it floats over the text, and over a demo's result
      search_bar_text: Search the book
      pygments_light_style: a11y-high-contrast-light
      pygments_dark_style: a11y-high-contrast-dark
