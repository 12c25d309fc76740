name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  pack:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # npm cannot install from a shallow clone.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Match the tag with the version and the changelog
        run: |
          version=$(node -p 'require("./package.json").version')
          test "v$version" = "$GITHUB_REF_NAME"
          mkdir "$RUNNER_TEMP/release"
          awk -v version="$version" '/^## / { inside = $2 == version && !/unreleased/; next } inside' CHANGELOG.md \
            > "$RUNNER_TEMP/release/notes.md"
          test -s "$RUNNER_TEMP/release/notes.md"
      - run: bash .ci/run
      - name: Pack, and try both ways of installing
        run: |
          npm pack --pack-destination "$RUNNER_TEMP/release"
          for source in "$RUNNER_TEMP"/release/*.tgz "git+file://$PWD#$GITHUB_REF_NAME"; do
            prefix=$(mktemp -d)
            npm install --global --prefix "$prefix" "$source"
            test "v$("$prefix/bin/engram" --version)" = "$GITHUB_REF_NAME"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: ${{ runner.temp }}/release

  # A job of its own, so that no dependency runs beside a token that can write.
  publish:
    needs: pack
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" ./*.tgz --verify-tag --notes-file notes.md
