name: Memory

on: pull_request

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: memory-${{ github.event.pull_request.number }}
  cancel-in-progress: true

env:
  # Your copy of engram's repository, and the full hash of a commit that you have reviewed.
  ENGRAM_SOURCE: git+https://github.com/OWNER/engram.git#COMMIT
  BASE: origin/${{ github.base_ref }}

jobs:
  memory:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      # Before the checkout, so that nothing in the pull request has a say in what is installed.
      - name: Install engram
        run: npm install --global "$ENGRAM_SOURCE"
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Describe what this means for memory
        run: |
          engram diff "$BASE...HEAD" --format markdown > "$RUNNER_TEMP/memory.md"
          cat "$RUNNER_TEMP/memory.md" >> "$GITHUB_STEP_SUMMARY"
      - name: Check the memories that this change affects
        run: engram check --since "$BASE" --fail-on anchor_changed,anchor_missing --format github
      # A fork's token cannot comment. Its report is in the run's summary.
      - name: Comment
        if: ${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
        run: gh pr comment "$PULL_REQUEST" --body-file "$RUNNER_TEMP/memory.md" --edit-last --create-if-none
