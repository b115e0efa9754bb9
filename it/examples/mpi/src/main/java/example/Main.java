package example;

import static nativeports.mpi.Mpi.*;

import org.bytedeco.javacpp.PointerPointer;

/** Each rank is a JVM that integrates its share of a quarter circle. Their sum is pi. */
public final class Main {
    private static final int STEPS = 1_000_000;

    private Main() {}

    public static void main(String[] args) {
        MPI_Init((int[]) null, (PointerPointer<?>) null);
        int[] rank = {0};
        int[] ranks = {0};
        MPI_Comm_rank(MPI_COMM_WORLD, rank);
        MPI_Comm_size(MPI_COMM_WORLD, ranks);

        double[] share = {0};
        for (int step = rank[0]; step < STEPS; step += ranks[0]) {
            double x = (step + 0.5) / STEPS;
            share[0] += 4 / (1 + x * x) / STEPS;
        }
        double[] sum = {0};
        MPI_Allreduce(share, sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        if (Math.abs(sum[0] - Math.PI) > 1e-9) {
            throw new IllegalStateException("rank " + rank[0] + " got " + sum[0]);
        }
        if (rank[0] == 0) {
            System.out.println(ranks[0] + " JVMs agree that pi is " + (float) sum[0]);
        }
        MPI_Finalize();
    }
}
