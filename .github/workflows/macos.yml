# Drives Apple's Calculator on a real Mac, with another app in front.
name: macOS desktop

on:
  workflow_dispatch:
  push:
    branches: [main]
    paths: ["executors/desktop/**", "executors/shared/**", ".github/workflows/macos.yml"]

permissions:
  contents: read

jobs:
  calculator:
    runs-on: macos-15
    timeout-minutes: 30
    env:
      APP: mac:com.apple.calculator
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci

      - name: Test the grants, the tree, input and capture
        run: |
          node dist/cli.cjs doctor --live --only desktop | tee doctor.txt || true
          for part in tree input capture; do grep -E "^ok +Desktop $part" doctor.txt; done

      - name: Multiply in the background
        run: |
          mkdir -p runs/calculator
          open -a TextEdit
          sleep 5
          front=$(lsappinfo front)
          node dist/cli.cjs session open "$APP" --as calc
          node dist/cli.cjs capture @calc --annotate --out runs/calculator/annotated.png
          node dist/cli.cjs act @calc --step press:id:AllClear || true
          node dist/cli.cjs act @calc --step press:id:Nine --step press:id:Multiply --step press:id:Eight \
            --step press:id:Equals --step wait:72
          node dist/cli.cjs session close calc
          test "$(lsappinfo front)" = "$front"

      - name: Explore Calculator
        if: ${{ !cancelled() }}
        run: |
          node dist/cli.cjs explore "$APP" --max-steps 20 --max-time 10m --out runs/calculator/scout
          cat runs/calculator/scout/report.md >> "$GITHUB_STEP_SUMMARY"
          jq -e 'any(.steps[]; .verdict == "changed")' runs/calculator/scout/report.json

      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: calculator
          path: runs/calculator
