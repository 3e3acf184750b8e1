#!/bin/sh
# As root on Debian, as in CI, installs Chromium with its libraries if there is none.
# Elsewhere the browser tests download Playwright's own build.
set -eu

if [ -n "${CHROMIUM_PATH:-}" ] || command -v chromium >/dev/null || command -v chromium-browser >/dev/null; then
    exit 0
fi

# Ubuntu has apt too, but its Chromium is a snap, which does not run in containers.
if [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation
fi
