package example;

import static nativeports.mpi.MpiApi.*;

import org.bytedeco.javacpp.PointerPointer;

/** Each rank is a JVM that integrates its share of a quarter circle. Their sum is pi. */
public final class Main {
    private static final int STEPS = 1_000_000;

    private Main() {}

    public static void main(String[] args) {
        MPI_Init((int[]) null, (PointerPointer<?>) null);
        int rank = MPI_Comm_rank(MPI_COMM_WORLD);
        int ranks = MPI_Comm_size(MPI_COMM_WORLD);

        double[] share = {0};
        for (int step = rank; step < STEPS; step += ranks) {
            double x = (step + 0.5) / STEPS;
            share[0] += 4 / (1 + x * x) / STEPS;
        }
        double[] sum = {0};
        MPI_Allreduce(share, sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        if (Math.abs(sum[0] - Math.PI) > 1e-9) {
            throw new IllegalStateException("rank " + rank + " got " + sum[0]);
        }
        if (rank == 0) {
            System.out.println(ranks + " JVMs agree that pi is " + (float) sum[0]);
        }
        MPI_Finalize();
    }
}
