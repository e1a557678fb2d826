# Sourced from the project's root. Puts uv on the PATH, and fetches it into .tools/ if it is missing.
PATH="$PATH:$PWD/.tools/uv/bin"
if ! command -v uv >/dev/null; then
  echo "Fetching uv, which installs the rest." >&2
  { python3 -m pip install --quiet --target .tools/uv uv ||
    { python3 -m venv .tools/uv && .tools/uv/bin/pip install --quiet uv; } ||
    curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$PWD/.tools/uv/bin" sh; } >&2 || true
  if ! command -v uv >/dev/null; then
    echo "Could not fetch uv with pip, venv or curl. Install it (https://docs.astral.sh/uv/) and try again." >&2
    exit 1
  fi
fi
