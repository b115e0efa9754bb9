package app;

import library.Words;
import nativeports.NativePorts;
import nativeports.demo.Demo;

public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Object extra = NativePorts.isAvailable("extra")
                ? Class.forName("app.Twice").getConstructor().newInstance()
                : "none";
        System.out.println(Demo.DEMO_VERSION + " " + Demo.demo_version() + " " + Words.word() + " " + extra);
    }
}
