# Fails a pull request whose azurerm bump would harm a cluster, and says why in a comment.
name: azurerm upgrade
on:
  pull_request:
    paths: ['**.tf', '**.tf.json', '**.tfvars', '**.hcl']

permissions:
  contents: read
  pull-requests: write
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # The checkout is a merge, and its first parent is the base.
      - uses: hashicorp/setup-terraform@v4
        with:
          terraform_wrapper: false
      - uses: OWNER/aks-upgrade@REF
        with:
          base: HEAD^1
          comment: true
          patch-artifact: aks-upgrade-patch
          sarif-file: aks-upgrade.sarif
      - if: ${{ !cancelled() && hashFiles('aks-upgrade.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: aks-upgrade.sarif
          category: aks-upgrade
