#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
    int one = 1, sum = 0;
    MPI_Init(&argc, &argv);
    MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    printf("%s has %d ranks\n", argv[1], sum);
    return MPI_Finalize();
}
