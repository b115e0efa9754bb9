package app;

import static nativeports.ibverbs.Ibverbs.*;

public class Main {
    public static void main(String[] args) {
        System.out.println(ibv_rate_to_mult(IBV_RATE_10_GBPS));
    }
}
