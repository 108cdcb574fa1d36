# Explores Apple's Settings app on a real simulator, through WebDriverAgent.
name: iOS simulator

on:
  workflow_dispatch:
  push:
    branches: [main]
    paths: ["executors/ios/**", "executors/shared/**", ".github/workflows/ios.yml"]

permissions:
  contents: read

jobs:
  settings:
    name: Settings on ${{ matrix.device }} in ${{ matrix.orientation }}
    runs-on: macos-15
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { device: iPhone, orientation: portrait }
          - { device: iPad, orientation: landscape }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci

      - name: Boot a simulator
        env:
          DEVICE: ${{ matrix.device }}
        run: |
          # Xcode builds only for runtimes up to its own SDK, and a runner has newer ones too.
          runtime="iOS-$(xcrun --sdk iphonesimulator --show-sdk-version | cut -d. -f1)-"
          udid=$(xcrun simctl list devices available -j | jq -er --arg runtime "$runtime" --arg device "$DEVICE" '
            [.devices | to_entries | sort_by(.key)[] | select(.key | contains($runtime)) | .value[]
              | select(.name | startswith($device))][0].udid')
          echo "UDID=$udid" >> "$GITHUB_ENV"
          node dist/cli.cjs device boot "sim:$udid"

      - name: Test capture and input
        run: node dist/cli.cjs doctor --live --only ios

      - name: Explore Settings
        env:
          ORIENTATION: ${{ matrix.orientation }}
        run: |
          # Exit 5 says that the app left the front, as Settings does when a row opens another app.
          node dist/cli.cjs explore --udid "$UDID" --bundle com.apple.Preferences "General and Accessibility" \
            --driver wda --orientation "$ORIENTATION" --max-steps 20 --max-time 20m --out runs/settings || test $? -eq 5
          cat runs/settings/report.md >> "$GITHUB_STEP_SUMMARY"
          jq -e '(.screens | length) > 2 and any(.steps[]; .verdict == "changed")' runs/settings/report.json

      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: settings-${{ matrix.device }}
          path: runs/settings
