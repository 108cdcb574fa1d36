name: proofwalk
description: Explores the app of a pull request, and reports what it broke, with the file and line.
branding:
  icon: search
  color: blue

inputs:
  target:
    description: The app's address, page or folder. By default, the config's.
  serve:
    description: The command that starts the app. A config's own command is not run here, since nobody can agree to it.
  args:
    description: More arguments of explore, one on each line, such as --max-steps=300.
  changed:
    description: On a pull request, explore the screens whose source it changes.
    default: "false"
  fail-on:
    description: Fail a pull request on a new finding of this severity or above (low, medium or high). Empty never fails on findings.
    default: medium
  comment:
    description: Keep one comment on the pull request up to date.
    default: "true"
  sarif:
    description: Upload the findings to code scanning. The job needs the security-events permission.
    default: "false"
  name:
    description: The name of the artifact and of the comment. Give each use in a workflow its own.
    default: proofwalk
  working-directory:
    description: The app's folder.
    default: .
  token:
    description: Reads the base branch's run and writes the comment.
    default: ${{ github.token }}

outputs:
  folder:
    description: The run folder.
    value: ${{ steps.explore.outputs.folder }}
  exit-code:
    description: The exit code of explore.
    value: ${{ steps.explore.outputs.exit-code }}

# Inputs reach the shell as variables, never as text of the script.
runs:
  using: composite
  steps:
    - name: Build proofwalk, unless it came from a package
      shell: bash
      run: |
        [ -f "$GITHUB_ACTION_PATH/dist/cli.cjs" ] || npm ci --prefix "$GITHUB_ACTION_PATH"

    - name: Fetch the base branch's run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PW_NAME: ${{ inputs.name }}
      run: |
        node "$GITHUB_ACTION_PATH/dist/cli.cjs" github baseline --name "$PW_NAME" --out "$RUNNER_TEMP/$PW_NAME-base.json"

    - name: Explore
      id: explore
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PW_NAME: ${{ inputs.name }}
        PW_TARGET: ${{ inputs.target }}
        PW_SERVE: ${{ inputs.serve }}
        PW_ARGS: ${{ inputs.args }}
        PW_CHANGED: ${{ inputs.changed }}
        PW_FAIL_ON: ${{ inputs.fail-on }}
        PW_BASE_SHA: ${{ github.event.pull_request.base.sha }}
      run: |
        folder="$(mktemp -d "$RUNNER_TEMP/proofwalk.XXXXXX")/run"
        args=(--out "$folder")
        [ -z "$PW_TARGET" ] || args+=("--target=$PW_TARGET")
        [ -z "$PW_SERVE" ] || args+=("--serve=$PW_SERVE")
        [ ! -f "$RUNNER_TEMP/$PW_NAME-base.json" ] || args+=(--baseline "$RUNNER_TEMP/$PW_NAME-base.json")
        if [ -n "$PW_BASE_SHA" ]; then
          [ -z "$PW_FAIL_ON" ] || args+=("--fail-on=$PW_FAIL_ON")
          if [ "$PW_CHANGED" = true ]; then
            git cat-file -e "$PW_BASE_SHA" 2>/dev/null || git fetch --quiet --depth=1 origin "$PW_BASE_SHA"
            args+=("--changed=$PW_BASE_SHA")
          fi
        fi
        while IFS= read -r line; do [ -z "$line" ] || args+=("$line"); done <<< "$PW_ARGS"

        # The log quotes the app, whose text must not be taken for workflow commands.
        resume="$(node -p 'crypto.randomUUID()')"
        echo "::stop-commands::$resume"
        code=0
        node "$GITHUB_ACTION_PATH/dist/cli.cjs" explore "${args[@]}" 2>&1 || code=$?
        echo "::$resume::"
        {
          echo "folder=$folder"
          echo "exit-code=$code"
          [ ! -f "$folder/report.json" ] || echo "reported=true"
        } >> "$GITHUB_OUTPUT"

    - name: Write the summary, the annotations and the comment
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        PW_NAME: ${{ inputs.name }}
        PW_COMMENT: ${{ inputs.comment }}
        PW_FOLDER: ${{ steps.explore.outputs.folder }}
      run: |
        args=(--name "$PW_NAME")
        [ "$PW_COMMENT" = true ] || args+=(--no-comment)
        node "$GITHUB_ACTION_PATH/dist/cli.cjs" github publish "$PW_FOLDER" "${args[@]}"
        [ ! -f "$PW_FOLDER/report.json" ] ||
          node "$GITHUB_ACTION_PATH/dist/cli.cjs" report "$PW_FOLDER" --format sarif --out "$PW_FOLDER/proofwalk.sarif"

    - name: Upload the run
      if: steps.explore.outputs.reported == 'true'
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.explore.outputs.folder }}
        overwrite: true

    # A run that broke off would close the alerts that it did not get to.
    - name: Upload to code scanning
      if: inputs.sarif == 'true' && (steps.explore.outputs.exit-code == '0' || steps.explore.outputs.exit-code == '2')
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.explore.outputs.folder }}/proofwalk.sarif
        category: ${{ inputs.name }}

    - name: Pass or fail
      shell: bash
      env:
        PW_EXIT_CODE: ${{ steps.explore.outputs.exit-code }}
      run: exit "$PW_EXIT_CODE"
