# Sourced from the checkout's root. Gives a Debian 12 machine the packages in it/packages.txt and, where micromamba is there, JDKs 8 and 25.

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

if [ -z "${JAVA25_HOME:-}" ]; then
    jdk=${XDG_CACHE_HOME:-$HOME/.cache}/nativeports-tests/jdk25
    release=$(grep -ls '^JAVA_VERSION="25[."]' /usr/lib/jvm/*/release "$jdk/lib/jvm/release" | head -n 1)
    if [ -z "$release" ] && command -v micromamba >/dev/null; then
        it/conda-prefix "$jdk" openjdk=25
        release=$jdk/lib/jvm/release
    fi
    [ -z "$release" ] || export JAVA25_HOME="$(dirname "$release")"
fi
if [ -z "${JAVA8_HOME:-}" ]; then
    jdk=${XDG_CACHE_HOME:-$HOME/.cache}/nativeports-tests/jdk8
    if [ ! -x "$jdk/bin/java" ] && command -v micromamba >/dev/null; then
        it/conda-prefix "$jdk" openjdk=8
    fi
    [ ! -x "$jdk/bin/java" ] || export JAVA8_HOME="$jdk"
fi
export LC_ALL=C.UTF-8
