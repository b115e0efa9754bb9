# zig's resource compiler behind the command line of windres. The lines above define compile.

input= output= next=
for word do
    shift
    case $next$word in
    input:*) input=$word next= ;;
    output:*) output=$word next= ;;
    drop:*) next= ;;
    keep:*) set -- "$@" "$word"; next= ;;
    -i | --input) next=input: ;;
    -o | --output) next=output: ;;
    --input=*) input=${word#*=} ;;
    --output=*) output=${word#*=} ;;
    -O | -J | -F | --output-format | --input-format | --target) next=drop: ;;
    -I | --include-dir) set -- "$@" /i; next=keep: ;;
    -D | --define) set -- "$@" /d; next=keep: ;;
    -I*) set -- "$@" /i "${word#-I}" ;;
    -D*) set -- "$@" /d "${word#-D}" ;;
    --version | '/?') echo 'GNU windres, as zig rc'; exit ;;
    -*) ;;
    *) if [ -z "$input" ]; then input=$word; else output=$word; fi ;;
    esac
done
compile "$@" /fo "$output" -- "$input"
