# Publishes the live site at this repository's own address. Once: Settings, Pages, Source, "GitHub Actions".
name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  export:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: astral-sh/setup-uv@v6
      - name: Export the course, with the files in walkthroughs/
        shell: bash
        run: |
          shopt -s nullglob
          uv run --no-dev splitwood export --course --live --output site --include walkthroughs/*.json
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
