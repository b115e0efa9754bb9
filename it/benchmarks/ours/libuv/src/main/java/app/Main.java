package app;

import static nativeports.libuv.Libuv.*;

public class Main {
    public static void main(String[] args) {
        System.out.println(uv_version_string().getString());
    }
}
