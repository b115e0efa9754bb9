# A compiler that notes what it and the linker read. The lines above define compile, $notes and $trace.

# Notes a folder of headers, as one that is searched before ($1 is -I) or after (-isystem) those of the dependencies.
searched() {
    case $2 in
    /*) noted "$1" "$2" ;;
    *) noted "$1" "$PWD/$2" ;;
    esac
}
noted() { printf '%s %s\n' "$1" "$2" >>"$notes/$$.flags"; }

# Notes the call itself. A long build may get a process's number again, and deletes its response files.
run=$notes/$$
while [ -e "$run.run" ]; do run=$run+; done
{
    printf '%s\000' "$PWD" "$0"
    for word do
        case $word in
        @*) [ ! -f "${word#@}" ] || xargs printf '%s\000' <"${word#@}" 2>/dev/null ;;
        *) printf '%s\000' "$word" ;;
        esac
    done
} >"$run.run"

links=$trace output= rules= ruled= previous=
for word do
    shift
    case $previous in
    -o) output=$word ;;
    -MF) rules=$word ;;
    -I | -iquote) searched -I "$word" ;;
    -isystem | -idirafter) searched -isystem "$word" ;;
    -D) noted -D "$word" ;;
    esac
    case $word in
    # The build's own rules for Make must name system headers too.
    -MD | -MMD) word=-MD ruled=yes ;;
    -Wp,-MD,* | -Wp,-MMD,*) rules=${word##*,} word=-Wp,-MD,$rules ruled=yes ;;
    -MF?*) rules=${word#-MF} ;;
    -I?*) searched -I "${word#-I}" ;;
    -iquote?*) searched -I "${word#-iquote}" ;;
    -isystem?*) searched -isystem "${word#-isystem}" ;;
    -idirafter?*) searched -isystem "${word#-idirafter}" ;;
    -D?*=*) noted -D "${word#-D}" ;;
    -o?*) output=${word#-o} ;;
    -march=native | -mcpu=native | -march=native+* | -mcpu=native+* | -xHost) : >"$notes/native" ;;
    # These either link nothing, or ask the linker for an answer that the build reads.
    -c | -E | -S | -M | -MM | -fsyntax-only | -v | --version | -print* | -Wl,-v | -Wl,--v* | -Wl,-V | -Wl,--help) links= ;;
    esac
    set -- "$@" "$word"
    previous=$word
done

# The first two speak to clang. The third speaks to GCC, which heeds it only when it writes no rules.
export CC_PRINT_HEADERS=1 CC_PRINT_HEADERS_FILE="$notes/$$.txt" SUNPRO_DEPENDENCIES="$notes/$$.d read"
if [ -n "$links" ] && [ -n "$output" ]; then
    compile "$@" -Wl,-t >>"$notes/$$.txt"
else
    compile "$@"
fi
status=$?
if [ -n "$ruled" ]; then
    [ -n "$rules" ] || [ -z "$output" ] || rules=${output%.*}.d
    if [ -n "$rules" ]; then cat -- "$rules"; else cat ./*.d; fi >>"$notes/$$.d" 2>/dev/null
fi
exit $status
