# Judges a fleet in four jobs each week, and gives one report.
name: azurerm fleet
on:
  schedule:
    - cron: '0 5 * * 1'

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      matrix:
        shard: [1, 2, 3, 4]
      fail-fast: false
    steps:
      - uses: actions/checkout@v7
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      - uses: OWNER/aks-upgrade@REF
        with:
          shard: ${{ matrix.shard }}/4
          fail-on: never
          json-file: shards/${{ matrix.shard }}.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: shards

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: shards
          merge-multiple: true
      - uses: OWNER/aks-upgrade@REF
        with:
          merge: shards
