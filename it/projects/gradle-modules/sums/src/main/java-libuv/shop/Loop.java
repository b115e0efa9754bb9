package shop;

public final class Loop {
    public static int version() {
        return nativeports.libuv.Libuv.uv_version();
    }
}
