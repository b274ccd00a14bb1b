name: aks-upgrade
description: Check that an azurerm release will not harm the AKS clusters in a Terraform workspace
branding:
  icon: shield
  color: blue

inputs:
  directory:
    description: A Terraform root, or a directory that holds several
    default: .
  base:
    description: A fetched git ref that holds what is in use. The working tree is then judged as it stands.
    default: ''
  to:
    description: The release to judge, or a constraint
    default: ''
  trial:
    description: none, offline or live. Offline by default if Terraform is installed.
    default: ''
  fail-on:
    description: risk, unsafe, needs-review, edits or never. By default needs-review with base, and risk without.
    default: ''
  shard:
    description: The share of the roots to judge, such as 2/4
    default: ''
  json-file:
    description: Where to write the JSON report
    default: ''
  sarif-file:
    description: Where to write SARIF for code scanning
    default: ''
  merge:
    description: A directory of JSON reports from shards, to merge instead of judging a workspace
    default: ''
  args:
    description: More arguments, one to a line, such as --var-file=prod.tfvars
    default: ''
  comment:
    description: Whether to post the report on the pull request, as one comment that later runs update
    default: 'false'
  patch-artifact:
    description: The name of an artifact to upload the patch as, if there are edits to make. Not for use with merge.
    default: ''
  github-token:
    description: The token for the comment. It needs write access to pull requests.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    # setup-node changes PATH for the rest of the job. Symlinks to the job's own Node.js are put ahead of it afterwards.
    - name: Record the job's Node.js
      id: job-node
      if: runner.os != 'Windows'
      shell: bash
      run: |
        directory=$(mktemp -d "$RUNNER_TEMP/job-node.XXXXXX")
        for name in node npm npx corepack; do
          if executable=$(command -v "$name"); then ln -s "$executable" "$directory/$name"; fi
        done
        echo "directory=$directory" >>"$GITHUB_OUTPUT"

    - uses: actions/setup-node@v7
      with:
        node-version: 26
        package-manager-cache: false

    - name: Locate Node.js 26 and restore the job's Node.js
      id: setup
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        JOB_NODE_DIRECTORY: ${{ steps.job-node.outputs.directory }}
      run: |
        if [[ -n $JOB_NODE_DIRECTORY ]]; then echo "$JOB_NODE_DIRECTORY" >>"$GITHUB_PATH"; fi
        source_hash=$(node scripts/hash-sources.ts)
        {
          echo "node-directory=$(dirname "$(command -v node)")"
          echo "dist-directory=$(node --print 'path.resolve("dist")')"
          echo "cache-key=aks-upgrade-$source_hash"
        } >>"$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v6
      id: cache
      with:
        path: ${{ steps.setup.outputs.dist-directory }}
        key: ${{ steps.setup.outputs.cache-key }}

    - name: Build aks-upgrade
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        NODE_DIRECTORY: ${{ steps.setup.outputs.node-directory }}
      run: PATH="$NODE_DIRECTORY:$PATH" npm run prepare

    # Saved here, since actions/cache saves nothing when the gate fails the job.
    - uses: actions/cache/save@v6
      if: steps.cache.outputs.cache-hit != 'true'
      with:
        path: ${{ steps.setup.outputs.dist-directory }}
        key: ${{ steps.setup.outputs.cache-key }}

    - name: Run aks-upgrade
      id: report
      shell: bash
      # Inputs reach the script as variables, so that none is ever read as code.
      env:
        NODE_DIRECTORY: ${{ steps.setup.outputs.node-directory }}
        DIRECTORY: ${{ inputs.directory }}
        BASE: ${{ inputs.base }}
        TO: ${{ inputs.to }}
        TRIAL: ${{ inputs.trial }}
        FAIL_ON: ${{ inputs.fail-on }}
        SHARD: ${{ inputs.shard }}
        JSON_FILE: ${{ inputs.json-file }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        MERGE: ${{ inputs.merge }}
        PATCH_ARTIFACT: ${{ inputs.patch-artifact }}
        ARGS: ${{ inputs.args }}
      run: |
        output_directory=$(mktemp -d "$RUNNER_TEMP/aks-upgrade.XXXXXX")
        echo "directory=$output_directory" >>"$GITHUB_OUTPUT"
        flags=(--format text --format github)
        flags+=(--format markdown "--output=$GITHUB_STEP_SUMMARY" --format markdown "--output=$output_directory/report.md")
        if [[ -n $PATCH_ARTIFACT ]]; then flags+=(--format json "--output=$output_directory/report.json"); fi
        add() { if [[ -n $2 ]]; then flags+=("$1=$2"); fi; }
        add --base "$BASE"
        add --to "$TO"
        add --trial "$TRIAL"
        add --shard "$SHARD"
        add --fail-on "$FAIL_ON"
        if [[ -n $JSON_FILE ]]; then flags+=(--format json "--output=$JSON_FILE"); fi
        if [[ -n $SARIF_FILE ]]; then flags+=(--format sarif "--output=$SARIF_FILE"); fi
        while IFS= read -r line; do
          if [[ -n $line ]]; then flags+=("$line"); fi
        done <<<"$ARGS"

        if [[ -n $MERGE ]]; then
          "$NODE_DIRECTORY/node" "$GITHUB_ACTION_PATH/bin/run.js" merge "${flags[@]}" -- "$MERGE"/*.json
        else
          "$NODE_DIRECTORY/node" "$GITHUB_ACTION_PATH/bin/run.js" report "${flags[@]}" -- "$DIRECTORY"
        fi

    # The step above decides the job's result. The remaining steps run when it fails too, and cannot fail the job.
    - name: Write the patch
      id: patch
      if: ${{ !cancelled() && steps.report.outputs.directory != '' && inputs.patch-artifact != '' && inputs.merge == '' }}
      continue-on-error: true
      shell: bash
      env:
        NODE_DIRECTORY: ${{ steps.setup.outputs.node-directory }}
        OUTPUT_DIRECTORY: ${{ steps.report.outputs.directory }}
        DIRECTORY: ${{ inputs.directory }}
        TRIAL: ${{ inputs.trial }}
        ARGS: ${{ inputs.args }}
      run: '"$NODE_DIRECTORY/node" "$GITHUB_ACTION_PATH/scripts/action/write-patch.ts"'

    - uses: actions/upload-artifact@v7
      id: upload
      if: ${{ !cancelled() && steps.patch.outputs.directory != '' }}
      continue-on-error: true
      with:
        name: ${{ inputs.patch-artifact }}
        path: ${{ steps.patch.outputs.directory }}
        overwrite: true

    - name: Comment on the pull request
      if: ${{ !cancelled() && steps.setup.outputs.node-directory != '' && inputs.comment == 'true' }}
      continue-on-error: true
      shell: bash
      env:
        NODE_DIRECTORY: ${{ steps.setup.outputs.node-directory }}
        NODE_USE_ENV_PROXY: '1'
        OUTPUT_DIRECTORY: ${{ steps.report.outputs.directory }}
        PATCH_URL: ${{ steps.upload.outputs.artifact-url }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
        JOB_MATRIX: ${{ toJSON(matrix) }}
        DIRECTORY: ${{ inputs.directory }}
        TO: ${{ inputs.to }}
        ARGS: ${{ inputs.args }}
      run: '"$NODE_DIRECTORY/node" "$GITHUB_ACTION_PATH/scripts/action/post-comment.ts"'
