# zig as the compiler that a library's build expects. The lines above define compile, link, zig and $system.

skip= previous= language= step=link input=
for word do
    shift
    if [ "$skip" = name ]; then
        # The prefix is a scratch folder, and a signed library cannot be mended afterwards.
        set -- "$@" -install_name "@rpath/${word##*/}"
        skip=
        continue
    fi
    case $word in
    # These link nothing, or ask how the compiler would.
    -c | -E | -S | -M | -MM | -r | -fsyntax-only | -v | -\#\#\# | --version | -print* | --print* | -dump* | *-header) step=compile ;;
    - | [!-]*) input=yes ;;
    esac
    case $word in
    -install_name) skip=name ;;
    -Wl,-install_name,*)
        name=${word#-Wl,-install_name,}
        rest=${name#"${name%%,*}"}
        name=${name%%,*}
        set -- "$@" "-Wl,-install_name,@rpath/${name##*/}$rest" ;;
    -Wl,--version)
        # Meson asks so which linker there is, and before 1.6 does not know zig's answer.
        [ "$system" = osx ] || { zig ld.lld --version; exit; }
        echo 'ld: unknown option: --version' >&2
        exit 1 ;;
    -Wl,-v)
        [ "$system" = osx ] || { zig ld.lld --version; exit; }
        echo '@(#)PROGRAM:ld PROJECT:ld64-609' >&2
        exit ;;
    # zig refuses these, and a library is whole without them.
    -Wl,--exclude-libs[,=]* | -Wl,--no-insert-timestamp | -Wl,--kill-at | -Wl,-single_module | -Wl,-bind_at_load) ;;
    -x*) language=$word; set -- "$@" "$word" ;;
    -)
        # Unless zig is told the language of standard input, it passes its own name of the target to clang.
        [ "$previous" = -o ] || [ -n "$language" ] || set -- "$@" -x c
        set -- "$@" - ;;
    *) set -- "$@" "$word" ;;
    esac
    previous=$word
done
[ -n "$input" ] || step=compile
$step "$@"
