# Source this, on Debian, to run the tests of the page and the queue, and to make them fail rather than skip.

export NOMEN_TEST_PROGRAMS=required

(
  missing=
  for program in chromium redis-server; do
    command -v $program >/dev/null || missing="$missing $program"
  done
  if [ -n "$missing" ]; then
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    $as_root apt-get update -qq &&
      $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
  fi
)
