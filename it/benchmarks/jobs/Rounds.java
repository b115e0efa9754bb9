import java.util.concurrent.Callable;

/** Runs a job that tells whether its result is right, and prints the microseconds of the best round. */
final class Rounds {
    private Rounds() {}

    static void run(String rounds, Callable<Boolean> job) throws Exception {
        long best = Long.MAX_VALUE;
        for (int left = Integer.parseInt(rounds); left > 0; left--) {
            long start = System.nanoTime();
            if (!job.call()) {
                throw new IllegalStateException("the result is wrong");
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(best / 1000);
    }
}
