package app;

import static nativeports.sums.Sums.*;

public final class Main {
    public static void main(String[] args) {
        System.out.println("sum " + sums_add(2) + ", offset " + SUMS_OFFSET + ", Java "
                + Runtime.version().feature());
    }
}
