package library;

import nativeports.demo.Demo;

public final class Words {
    private Words() {}

    public static String word() {
        return Demo.demo_word().getString();
    }
}
