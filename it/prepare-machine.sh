# Sourced from the checkout's root. Gives a Debian 12 machine the packages in it/packages.txt and a JDK 25.

missing=
for package in $(sed 's/#.*//' it/packages.txt); do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing="$missing $package"
done
if [ -n "$missing" ]; then
    echo "Installing:$missing"
    as_root=
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    # One unreachable third-party source fails the update, though the install may not need it.
    $as_root apt-get update -qq || true
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >/dev/null
fi

if ! command -v micromamba >/dev/null; then
    echo "The tests need micromamba on the PATH, and Debian 12 has no package of it." >&2
    echo "Install it as the mamba project's manual describes, then run this again." >&2
    exit 1
fi

if [ -z "${JAVA25_HOME:-}" ]; then
    release=$(grep -ls '^JAVA_VERSION="25[."]' /usr/lib/jvm/*/release | head -n 1)
    if [ -z "$release" ]; then
        jdk=${XDG_CACHE_HOME:-$HOME/.cache}/nativeports-tests/jdk25
        release=$jdk/lib/jvm/release
        [ -f "$release" ] || micromamba create -q -y -p "$jdk" --override-channels -c conda-forge openjdk=25
    fi
    JAVA25_HOME=$(dirname "$release")
fi
export JAVA25_HOME
export LC_ALL=C.UTF-8
