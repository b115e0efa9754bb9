package app;

import static nativeports.tiny.Tiny.tiny_add;

public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.out.println("sum " + tiny_add(40, 2));
    }
}
