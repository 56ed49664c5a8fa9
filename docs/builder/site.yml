name: Update the site
on:
  push:
    branches: [main]
  schedule:
    - cron: "17 12 * * 1" # after 12:00 UTC, yesterday has ended everywhere
  workflow_dispatch:
permissions:
  contents: write
  pages: write
  id-token: write
concurrency: site
jobs:
  update:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install .
      - name: Build the trees and the site
        env:
          HISTORY: ${{ vars.HISTORY || 'history.csv' }}
          DAY_URL: ${{ vars.DAY_URL }}
          TZ: Etc/GMT+12 # the last time zone, so that a run at any hour spoils no puzzle
        run: treegen update "$HISTORY" -o site ${DAY_URL:+--source "$DAY_URL"}
      - name: Keep the new days
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "github-actions[bot]@users.noreply.github.com"
          if [ -f site/days.csv ]; then git add site/days.csv; fi
          if ! git diff --cached --quiet; then
            git commit -m "Add the new days"
            git push
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
