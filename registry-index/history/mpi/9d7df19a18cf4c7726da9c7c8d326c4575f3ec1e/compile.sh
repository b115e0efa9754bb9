#!/bin/sh
# mpicc, mpicxx and mpifort. conda's own name compilers that only conda has, and a folder that can neither move nor hold a space.
self=$(readlink -f -- "$0")
prefix=${self%/bin/*}
case ${self##*/} in
mpicc) compiler=${OMPI_CC:-${MPICH_CC:-cc}} libraries= ;;
mpicxx) compiler=${OMPI_CXX:-${MPICH_CXX:-c++}} libraries=mpicxx ;;
*) compiler=${OMPI_FC:-${MPICH_FC:-gfortran}} libraries='mpifort mpi_usempif08 mpi_usempi_ignore_tkr mpi_mpifh' ;;
esac

show= compiles=yes links=yes
for word do
    shift
    case $word in
    -show | -showme | --showme | -link-info | -link_info) show=yes ;;
    -compile-info | -compile_info) show=yes links= ;;
    -showme:compile | --showme:compile) show=yes compiler= links= ;;
    -showme:link | --showme:link) show=yes compiler= compiles= ;;
    -showme:version | --showme:version) exec "$prefix/bin/mpiexec" --version ;;
    -cc=* | -cxx=* | -fc=*) compiler=${word#*=} ;;
    -c | -S | -E | -M | -MM | -fsyntax-only) links=; set -- "$@" "$word" ;;
    *) set -- "$@" "$word" ;;
    esac
done
# With nothing to work on, as in "mpicc -v", a library would make the compiler link.
[ -n "$show" ] || [ $# -gt 1 ] || [ -f "${1:-}" ] || links=

if [ -n "$compiles" ]; then
    set -- "$@" "-I$prefix/include" -pthread
    [ "${self##*/}" != mpifort ] || set -- "$@" "-I$prefix/lib"
fi
if [ -n "$links" ]; then
    set -- "$@" "-L$prefix/lib" -Xlinker "-rpath=$prefix/lib"
    for library in $libraries mpi; do
        [ ! -e "$prefix/lib/lib$library.so" ] || set -- "$@" "-l$library"
    done
fi
[ -n "$show" ] || exec $compiler "$@"

line=$compiler
for word do
    line="${line:+$line }$(printf %s "$word" | sed 's|[^A-Za-z0-9_./=+,:@%-]|\\&|g')"
done
printf '%s\n' "$line"
