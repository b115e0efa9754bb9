#!/bin/sh
# Open MPI's mpiexec, which with the ranks that it starts must be told where the install lies now.
self=$(readlink -f -- "$0")
export OPAL_PREFIX="${self%/bin/*}"
exec "$OPAL_PREFIX/bin/orterun" "$@"
