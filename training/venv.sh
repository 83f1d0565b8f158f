# Sourced by run and check. Keeps training/.venv in step with the pinned requirements.

# use_venv TRAINING_FOLDER REQUIREMENTS_FILE
use_venv() {
  local venv="$1/.venv" python="${PYTHON:-python3}"
  local stamp="$venv/installed-$2" wanted
  wanted="$(cat "$1"/requirements*.txt)"

  if [ ! -f "$stamp" ] || [ "$(cat "$stamp")" != "$wanted" ]; then
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
      echo "Training needs Python 3.11 or later. Set PYTHON to the path of one." >&2
      exit 1
    fi
    echo "Installing $2 into $venv" >&2
    "$python" -m venv "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$1/$2" >&2
    echo "$wanted" >"$stamp"
  fi
  PATH="$venv/bin:$PATH"
}
