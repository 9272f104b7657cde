# Publishes the course, or a fork's own notebooks, on GitHub Pages. docs/site.md says how to use it.
name: Publish the site

on:
  workflow_dispatch:
    inputs:
      notebooks:
        description: The folder of notebooks
        default: notebooks
        required: true
      title:
        description: The site's name
        default: A first course in probability
        required: true

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install .
      - run: slotwidget site "$NOTEBOOKS" --title "$TITLE" -o slotwidget-site
        env:
          NOTEBOOKS: ${{ inputs.notebooks }}
          TITLE: ${{ inputs.title }}
      - uses: actions/upload-pages-artifact@v4
        with:
          path: slotwidget-site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
