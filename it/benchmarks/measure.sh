# Sourced by bash, with $here set to this folder. It moves to a scratch folder, $work, which goes when the script ends.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# project FOLDER PORT...: writes a project that asks for those ports. Each is the content of a <port>.
project() {
    local folder=$1
    shift
    mkdir -p "$folder"
    cp -r "$here/floor/src" "$folder"
    sed "s#<port>libuv[^<]*</port>#$(printf '<port>%s</port>' "$@")#" "$here/ours/libuv/pom.xml" > "$folder/pom.xml"
}

# dependencies POM [OPTION...]: prints the class path of a project's dependencies.
dependencies() {
    mvn -B -q -f "$@" org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath "-Dmdep.outputFile=$work/jars" >&2
    cat "$work/jars"
}

# timed NAME COMMAND...: adds a line to NAME.times with the milliseconds of wall and of processor time. The command's output is in `log`.
timed() {
    local name=$1 TIMEFORMAT='%3R %3U %3S'
    shift
    { time "$@" > log 2>&1; } 2> took || { cat log >&2; exit 1; }
    tr , . < took | awk '{ print 1000 * $1, 1000 * ($2 + $3) }' >> "$name.times"
}

# median NAME COLUMN: of NAME.times.
median() {
    cut -d ' ' -f "$2" "$1.times" | sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

# both NAME: the medians of wall and processor time, as text.
both() {
    echo "$(median "$1" 1) ms, with $(median "$1" 2) ms of processor time"
}

ratio() {
    awk -v ours="$1" -v baseline="$2" 'BEGIN { printf "%.2f", ours / baseline }'
}
